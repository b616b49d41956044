from django.urls import path

from starledger.screen import master_views, views

urlpatterns = [
    path("screen/", views.table_screen, name="table_screen"),
    path("screen/stream/", views.stream, name="screen_stream"),
    path("screen/pictures/<slug:digest>/<slug:size>/", views.picture, name="screen_picture"),
    path("screen/link/<slug:token>/", views.link, name="screen_link"),
    path("c/<slug:campaign_key>/screens/", master_views.screens, name="screens"),
    path("c/<slug:campaign_key>/screens/link/", master_views.make_link, name="make_screen_link"),
    path("c/<slug:campaign_key>/screens/<slug:key>/cut-off/", master_views.cut_off, name="cut_off_screen"),
    path("c/<slug:campaign_key>/screens/<slug:key>/invite/", master_views.show_invite, name="screen_invite"),
]
