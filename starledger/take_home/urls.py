from django.urls import include, path

from starledger.take_home import views

in_campaign = [
    path("", views.take_home, name="take_home"),
    path("choose/", views.choose, name="take_home_choice"),
    path("table/", views.for_table, name="take_home_table"),
    path("players/<slug:key>/", views.for_player, name="take_home_player"),
    path("close/", views.close_offer, name="close_take_home"),
]

urlpatterns = [path("c/<slug:campaign_key>/take-home/", include(in_campaign))]
