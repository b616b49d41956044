from django.urls import include, path

from characters.companions import views

in_campaign = [
    path("characters/<slug:key>/companions/new/", views.add, name="add_companion"),
    path("characters/<slug:key>/companions/library/", views.add_from_library, name="companion_from_library"),
    path("companions/attacks/<slug:key>/", views.attack, name="companion_attack"),
    path("companions/<slug:key>/", views.companion, name="companion"),
    path("companions/<slug:key>/edit/", views.edit, name="edit_companion"),
    path("companions/<slug:key>/dismiss/", views.set_serving, {"serving": False}, name="dismiss_companion"),
    path("companions/<slug:key>/bring-back/", views.set_serving, {"serving": True}, name="bring_companion_back"),
    path("companions/<slug:key>/pass-on/", views.pass_on, name="pass_companion_on"),
    path("companions/<slug:key>/test/", views.test, name="companion_test"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
