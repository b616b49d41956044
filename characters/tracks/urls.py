from django.urls import path

from characters.tracks import views

urlpatterns = [
    path("c/<slug:campaign_key>/tracks/new/", views.new, name="new_track"),
    path("c/<slug:campaign_key>/tracks/<slug:key>/edit/", views.edit, name="edit_track"),
    path("c/<slug:campaign_key>/tracks/<slug:key>/move/", views.move, name="move_track"),
    path("c/<slug:campaign_key>/tracks/<slug:key>/reveal/", views.reveal, name="reveal_track"),
    path("c/<slug:campaign_key>/tracks/<slug:key>/remove/", views.remove, name="remove_track"),
]
