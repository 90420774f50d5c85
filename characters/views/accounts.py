"""Signing up and in. Either way, a guest's characters come along."""

from typing import Any

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse

from characters.forms.accounts import SignInForm, SignUpForm
from characters.forms.base import refusals
from characters.models import Character, Invitation, User
from characters.operations import accounts, rate_limits
from characters.views.replies import address_of, back, posted
from characters.views.visitors import send_link, sign_in_as


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rate_limits.count(rate_limits.SIGN_INS, address_of(request))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        user = form.get_user()
        assert isinstance(user, User)
        sign_in_as(self.request, user)
        return back(self.request, reverse("characters"))


def _may_sign_up(next_page: str) -> bool:
    """Where sign-up is by invitation, that is the first account and whoever follows a live link."""
    if not settings.INVITATION_ONLY or not User.objects.filter(is_guest=False).exists():
        return True
    try:
        token = resolve(next_page).kwargs.get("token", "")
    except Resolver404:
        return False
    invited = Invitation.objects.filter(token=token, revoked_at=None)
    return invited.exists() or Character.objects.filter(claim_token=token).exists()


def sign_up(request: HttpRequest) -> HttpResponse:
    next_page = request.POST.get("next") or request.GET.get("next", "")
    if not _may_sign_up(next_page):
        return render(request, "accounts/closed.html", status=403)
    form = SignUpForm(posted(request))
    if form.is_valid():
        rate_limits.count(rate_limits.SIGN_UPS, address_of(request))
        with refusals(form, "username"):
            user = accounts.create_account(**form.cleaned_data)
            sign_in_as(request, user)
            if user.email:
                send_link(request, user)
            return back(request, reverse("characters"))
    return render(request, "accounts/sign_up.html", {"form": form, "next": next_page})
