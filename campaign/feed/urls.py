from django.urls import include, path

from campaign.feed import views

in_campaign = [
    path("entries/<slug:key>/", views.entry, name="entry"),
    path("entries/<slug:key>/older/", views.older, name="older"),
    path("entries/<slug:key>/recent/", views.recent, name="recent"),
    path("entries/<slug:key>/undo/", views.undo, name="undo"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
