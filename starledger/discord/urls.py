from django.urls import path

from starledger.discord import views

urlpatterns = [
    path("c/<slug:campaign_key>/discord/", views.status, name="discord_status"),
    path("c/<slug:campaign_key>/discord/test/", views.send_test, name="test_discord"),
    path("c/<slug:campaign_key>/discord/disconnect/", views.disconnect, name="disconnect_discord"),
]
