from django.urls import path

from campaign.accounts import views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("account/", views.account, name="account"),
    path("account/device/", views.device_link, name="device_link"),
    path("accounts/", views.server_accounts, name="server_accounts"),
]
