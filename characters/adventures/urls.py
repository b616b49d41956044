from django.urls import include, path

from characters.adventures import views

in_campaign = [
    path("adventures/", views.overview, name="adventures"),
    path("adventures/new/", views.edit, name="plan_adventure"),
    path("adventures/past/", views.enter_past, name="past_adventure"),
    path("adventures/<slug:key>/", views.adventure, name="adventure"),
    path("adventures/<slug:key>/edit/", views.edit, name="edit_adventure"),
    path("adventures/<slug:key>/start/", views.start_session, name="start_adventure"),
    path("adventures/<slug:key>/close/", views.close, name="close"),
    path("adventures/<slug:key>/reopen/", views.reopen, name="reopen"),
    path("adventures/<slug:key>/drop/", views.drop_plan, name="drop_plan"),
    path("adventures/<slug:key>/past-session/", views.add_past_session, name="past_session"),
    path("adventures/<slug:key>/parts/<slug:character_key>/", views.correct_part, name="correct_part"),
    path("start/", views.start_session, name="start_session"),
    path("new-day/", views.new_day, name="new_day"),
    path("sessions/<slug:key>/edit/", views.correct_session, name="correct_session"),
    path("sessions/<slug:key>/attach/", views.attach_earlier, name="attach_earlier"),
    path("sessions/<slug:key>/discard/", views.discard_session, name="discard_session"),
    path("characters/<slug:key>/present/", views.mark_present, name="mark_present"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
