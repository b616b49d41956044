from django.urls import include, path

from starledger.recap import views

in_campaign = [
    path("sessions/", views.sessions, name="sessions"),
    path("sessions/<slug:key>/", views.session, name="session"),
    path("sessions/<slug:key>/after/<slug:after>/", views.timeline, name="session_timeline"),
    path("sessions/<slug:key>/markdown/", views.as_markdown, name="session_markdown"),
    path("sessions/<slug:key>/summary/", views.summarise, name="session_summary"),
    path("last-time/close/", views.close_last_time, name="close_last_time"),
    path("entries/<slug:key>/star/", views.star, name="star"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
