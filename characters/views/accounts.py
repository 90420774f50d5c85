"""Signing up and in. Either way, a guest's characters come along."""

from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from characters.forms.accounts import SignInForm, SignUpForm
from characters.forms.base import refusals
from characters.models import User
from characters.operations import accounts
from characters.views.replies import back, posted

BACKEND = "django.contrib.auth.backends.ModelBackend"


def enter(request: HttpRequest, user: User) -> None:
    visitor = request.user
    if isinstance(visitor, User) and visitor.is_guest:
        accounts.absorb_guest(visitor, user)
    login(request, user, BACKEND)


def user_or_new_guest(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    guest = accounts.create_guest()
    login(request, guest, BACKEND)
    return guest


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        user = form.get_user()
        assert isinstance(user, User)
        enter(self.request, user)
        return back(self.request, reverse("characters"))


def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(posted(request))
    if form.is_valid():
        with refusals(form, "username"):
            enter(request, accounts.create_account(**form.cleaned_data))
            return back(request, reverse("characters"))
    next_page = request.POST.get("next") or request.GET.get("next", "")
    return render(request, "accounts/sign_up.html", {"form": form, "next": next_page})
