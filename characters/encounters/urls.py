from django.urls import include, path

from characters.encounters import views
from characters.encounters.models import Encounter, Parcel

ENCOUNTER, PARCEL = {"model": Encounter}, {"model": Parcel}

in_campaign = [
    path("adventures/<slug:key>/new-encounter/", views.new, ENCOUNTER, name="new_encounter"),
    path("encounters/order/", views.order_method, name="order_method"),
    path("encounters/members/<slug:key>/", views.edit_member, name="edit_member"),
    path("encounters/members/<slug:key>/remove/", views.remove_member, name="remove_member"),
    path("encounters/<slug:key>/", views.edit, ENCOUNTER, name="edit_encounter"),
    path("encounters/<slug:key>/remove/", views.remove, ENCOUNTER, name="remove_encounter"),
    path("encounters/<slug:key>/pick/", views.pick_member, name="pick_member"),
    path("encounters/<slug:key>/type/", views.type_member, name="type_member"),
    path("encounters/<slug:key>/start/", views.start, name="start_encounter"),
    path("encounters/<slug:key>/forecast/", views.forecast, name="forecast"),
    path("adventures/<slug:key>/new-parcel/", views.new, PARCEL, name="new_parcel"),
    path("parcels/loot/<slug:key>/remove/", views.remove_loot, name="remove_loot"),
    path("parcels/<slug:key>/", views.edit, PARCEL, name="edit_parcel"),
    path("parcels/<slug:key>/remove/", views.remove, PARCEL, name="remove_parcel"),
    path("parcels/<slug:key>/pick/", views.pick_loot, name="pick_loot"),
    path("parcels/<slug:key>/type/", views.type_loot, name="type_loot"),
    path("parcels/<slug:key>/money/", views.add_money, name="add_money"),
    path("parcels/<slug:key>/give/", views.give, name="give_parcel"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
