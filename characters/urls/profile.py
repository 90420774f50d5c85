from django.urls import path

from characters.views import addresses, profile

urlpatterns = [
    path("account/", profile.account, name="account"),
    path("account/tokens/", profile.token_list, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", profile.revoke_token, name="revoke-token"),
    path("account/send-link/", addresses.send_again, name="send-confirmation"),
    path("confirm/<token>/", addresses.confirm, name="confirm-email"),
    path("reset/", profile.reset, name="password_reset"),
    path(
        "reset/<uidb64>/<token>/",
        profile.ChooseNewPassword.as_view(),
        name="password_reset_confirm",
    ),
]
