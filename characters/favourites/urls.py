from django.urls import path

from characters.favourites import views

urlpatterns = [path("c/<slug:campaign_key>/favourites/<slug:key>/", views.choose, name="favourites")]
