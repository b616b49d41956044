from django.urls import include, path

from rolls.requests import views

in_campaign = [
    path("entries/<slug:key>/answer/<slug:figure_key>/", views.answer, name="answer"),
    path("entries/<slug:key>/missing/", views.answer_for_the_missing, name="answer_for_the_missing"),
    path("entries/<slug:key>/cancel/", views.cancel_request, name="cancel_request"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
