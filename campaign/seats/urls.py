from django.urls import include, path

from campaign.seats.views import joining, people

in_campaign = [
    path("people/", people.people, name="people"),
    path("people/invite/", people.change_invite, name="change_invite"),
    path("people/me/", people.rename, name="rename"),
    path("people/claims/<slug:key>/", people.answer_claim, name="answer_claim"),
    path("people/<slug:key>/link/", people.seat_link, name="seat_link"),
    path("people/<slug:key>/disconnect/", people.disconnect_account, name="disconnect_account"),
    path("people/<slug:key>/role/", people.set_role, name="set_role"),
    path("people/<slug:key>/remove/", people.remove, name="remove_player"),
]

urlpatterns = [
    path("link/<slug:token>/", joining.use_link, name="link"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("join/<slug:code>/again/", joining.claim, name="claim"),
    path("waiting/", joining.claim_wait, name="claim_wait"),
    path("c/<slug:campaign_key>/", include(in_campaign)),
]
