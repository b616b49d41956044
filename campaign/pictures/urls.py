from django.urls import include, path

from campaign.pictures import views

pictures = [
    path("<slug:digest>/<slug:size>/", views.picture, name="picture"),
]

urlpatterns = [path("c/<slug:campaign_key>/pictures/", include(pictures))]
