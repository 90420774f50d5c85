"""Your account: password, e-mail, tokens, export and deletion."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters import access
from characters.forms.accounts import ConfirmPasswordForm, EmailForm, ResetForm, TokenForm
from characters.forms.base import refusals
from characters.middleware.presses import TOOK_EFFECT
from characters.models import User
from characters.operations import account_deletion, accounts, addresses, rate_limits, tokens
from characters.views.replies import address_of, posted
from characters.views.visitors import send_link, sign_in_as


def account(request: HttpRequest) -> HttpResponse:
    """Three forms on one page. The field `form` says which of them was sent."""
    user = access.account(request.user)
    which = request.POST.get("form")

    def data(name: str) -> Any:
        return request.POST if which == name else None

    email = EmailForm(data("email"), initial={"email": user.email})
    password = PasswordChangeForm(user, data("password"), label_suffix="")
    password.fields["old_password"].widget.attrs.pop("autofocus", None)
    password.fields["new_password1"].help_text = "At least 8 characters."
    goodbye = ConfirmPasswordForm(user, data("delete"))
    if which in ("password", "delete"):
        rate_limits.count(rate_limits.SIGN_INS, address_of(request))
    if email.is_valid():
        is_new = addresses.set_email(user, email.cleaned_data["email"])
        messages.success(request, "Saved.")
        if is_new:
            send_link(request, user)
        return redirect("account")
    if password.is_valid():
        _change_password(request, user, password.cleaned_data["new_password1"])
        update_session_auth_hash(request, user)
        return redirect("account")
    if goodbye.is_valid():
        with refusals(goodbye):
            account_deletion.delete_account(user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    context = {
        "email": email,
        "password": password,
        "goodbye": goodbye,
        "by_email": settings.EMAIL_ENABLED,
    }
    return render(request, "accounts/account.html", context)


def _change_password(request: HttpRequest, user: User, password: str) -> None:
    revoked = tokens.revocation_notice(accounts.set_password(user, password))
    messages.success(request, f"Password changed. Other devices are signed out. {revoked}")


@never_cache
def token_list(request: HttpRequest) -> HttpResponse:
    user = access.account(request.user)
    form = TokenForm(posted(request))
    fresh = ""
    if form.is_valid():
        with refusals(form):
            fresh = tokens.issue(user, form.cleaned_data["name"])
            form = TokenForm()
    live = user.tokens.filter(revoked_at=None).order_by("-created_at")
    page = render(request, "accounts/tokens.html", {"form": form, "fresh": fresh, "tokens": live})
    if fresh:  # it is shown this once, so there is no page to redirect to
        page[TOOK_EFFECT] = request.path
    return page


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke(access.account(request.user), token_id)
    messages.success(request, "That token no longer works.")
    return redirect("tokens")


def reset(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not the address is known."""
    form = ResetForm(posted(request) if settings.EMAIL_ENABLED else None, label_suffix="")
    if form.is_valid():
        rate_limits.count(rate_limits.RESETS, address_of(request))
        site = urlsplit(settings.SITE_URL or request.build_absolute_uri("/"))
        form.save(
            domain_override=site.netloc,
            use_https=site.scheme == "https",
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_email.txt",
        )
        messages.success(request, "If an account has that address, a link is on its way.")
        return redirect("login")
    context = {"form": form, "by_email": settings.EMAIL_ENABLED}
    return render(request, "accounts/reset.html", context)


class ChooseNewPassword(PasswordResetConfirmView):
    template_name = "accounts/new_password.html"

    def form_valid(self, form: Any) -> HttpResponse:
        _change_password(self.request, form.user, form.cleaned_data["new_password1"])
        addresses.confirm(form.user)  # the link went to that address, and its reader has acted
        del self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        sign_in_as(self.request, form.user)
        return redirect("characters")

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.label_suffix = ""
        form.fields["new_password1"].help_text = "At least 8 characters."
        return form
