from django.urls import include, path

from characters.table import views

in_campaign = [
    path("", views.enter, name="enter"),
    path("my-gear/", views.enter, {"page_name": "gear"}, name="my_gear"),
    path("my-progress/", views.enter, {"page_name": "progress"}, name="my_progress"),
    path("table/", views.table, name="table"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
