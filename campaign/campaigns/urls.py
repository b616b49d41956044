from django.urls import include, path

from campaign.campaigns import views

in_campaign = [
    path("frame/", views.frame, name="frame"),
    path("menu/", views.menu, name="menu"),
    path("rules/", views.rules, name="rules"),
    path("settings/", views.settings, name="settings"),
    path("settings/archive/", views.archive, name="archive_campaign"),
    path("settings/delete/", views.delete, name="delete_campaign"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.new_campaign, name="new_campaign"),
    path("deleted/<slug:key>/bring-back/", views.bring_back, name="bring_back_campaign"),
    path("c/<slug:campaign_key>/", include(in_campaign)),
]
