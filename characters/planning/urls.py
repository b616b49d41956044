from django.urls import include, path

from characters.planning import views

in_campaign = [
    path("", views.next_session, name="next_session"),
    path("plan/", views.plan_session, name="plan_session"),
    path("cancel/", views.cancel, name="cancel_next_session"),
    path("reply/<slug:key>/", views.reply, name="reply_to_plan"),
    path("calendar.ics", views.calendar, name="next_session_calendar"),
]
urlpatterns = [path("c/<slug:campaign_key>/next-session/", include(in_campaign))]
