from django.urls import include, path

from characters.gear import views

in_campaign = [
    path("stash/", views.stash, name="stash"),
    path("characters/<slug:key>/gear/", views.gear, name="gear"),
    path("characters/<slug:key>/add/<slug:kind_name>/", views.add, name="add_holding"),
    path("holdings/<slug:key>/", views.edit, name="holding"),
    path("holdings/<slug:key>/numbers/<slug:stat>/", views.number, name="holding_number"),
    path("holdings/<slug:key>/remove/", views.remove, name="remove_holding"),
    path("holdings/<slug:key>/step/", views.step, name="step_holding"),
    path("holdings/<slug:key>/wear/", views.wear, name="wear"),
    path("holdings/<slug:key>/hand/", views.hand, name="hand_item"),
    path("holdings/<slug:key>/roll/", views.roll_saved, name="roll_saved"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
