from django.urls import include, path

from campaign.views import accounts, campaigns, errors, feed, joining, people

in_campaign = [
    path("menu/", campaigns.menu, name="menu"),
    path("rules/", campaigns.rules, name="rules"),
    path("settings/", campaigns.settings, name="settings"),
    path("settings/archive/", campaigns.archive, name="archive_campaign"),
    path("settings/delete/", campaigns.delete, name="delete_campaign"),
    path("people/", people.people, name="people"),
    path("people/invite/", people.change_invite, name="change_invite"),
    path("people/me/", people.rename, name="rename"),
    path("people/claims/<slug:key>/", people.answer_claim, name="answer_claim"),
    path("people/<slug:key>/link/", people.seat_link, name="seat_link"),
    path("people/<slug:key>/disconnect/", people.disconnect_account, name="disconnect_account"),
    path("people/<slug:key>/role/", people.set_role, name="set_role"),
    path("people/<slug:key>/remove/", people.remove, name="remove_player"),
    path("stream/", feed.stream, name="stream"),
    path("entries/<slug:key>/", feed.entry, name="entry"),
    path("entries/<slug:key>/older/", feed.older, name="older"),
    path("entries/<slug:key>/undo/", feed.undo, name="undo"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("healthz", errors.health, name="health"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("account/", accounts.account, name="account"),
    path("account/device/", accounts.device_link, name="device_link"),
    path("accounts/", accounts.server_accounts, name="server_accounts"),
    path("new/", campaigns.new_campaign, name="new_campaign"),
    path("deleted/<slug:key>/bring-back/", campaigns.bring_back, name="bring_back_campaign"),
    path("link/<slug:token>/", joining.use_link, name="link"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("join/<slug:code>/again/", joining.claim, name="claim"),
    path("waiting/", joining.claim_wait, name="claim_wait"),
    path("c/<slug:campaign_key>/", include(in_campaign)),
]
