from django.contrib.auth.views import LogoutView
from django.urls import path

from tutoring.accounts import admin_pages, signing_in, token_pages

urlpatterns = [
    path("setup/<token>/", signing_in.setup, name="setup"),
    path("login/", signing_in.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", signing_in.ChangePassword.as_view(), name="password-change"),
    path("password/<uidb64>/<token>/", signing_in.SetPassword.as_view(), name="password-set"),
    path("tokens/", token_pages.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", token_pages.revoke, name="token-revoke"),
    path("accounts/", admin_pages.accounts, name="accounts"),
    path("accounts/new/", admin_pages.new_account, name="account-new"),
    path("accounts/<int:pk>/", admin_pages.account, name="account"),
    path("accounts/<int:pk>/reset/", admin_pages.reset_password, name="account-reset"),
    path("audit/", admin_pages.audit_log, name="audit"),
]
