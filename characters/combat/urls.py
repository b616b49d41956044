from django.urls import include, path

from characters.combat import table_views, views

in_campaign = [
    path("opponents/new/", views.add_opponent, name="add_opponent"),
    path("opponents/reveal/", views.reveal, name="reveal_opponents"),
    path("opponents/put-away/", views.put_away, name="put_away_fallen"),
    path("opponents/away/", views.put_away_list, name="put_away_list"),
    path("opponents/attacks/<slug:key>/", views.attack, name="opponent_attack"),
    path("opponents/<slug:key>/", views.edit_opponent, name="opponent"),
    path("opponents/<slug:key>/copy/", views.add_opponent, name="copy_opponent"),
    path("opponents/<slug:key>/reveal/", views.reveal, name="reveal_opponent"),
    path("opponents/<slug:key>/share/", views.share_numbers, name="share_numbers"),
    path("opponents/<slug:key>/put-away/", views.put_away, name="put_away"),
    path("fight/order/", views.set_order, name="set_order"),
    path("fight/back/", views.previous_turn, name="previous_turn"),
    path("fight/end/", views.end_fight, name="end_fight"),
    path("characters/<slug:key>/end-turn/", views.next_turn, name="next_turn"),
    path("entries/<slug:key>/damage/", views.roll_damage, name="roll_damage"),
    path("entries/<slug:key>/apply/", views.apply_damage, name="apply_damage"),
    path("entries/<slug:key>/apply-total/", table_views.apply_total, name="apply_total"),
    path("fight/attack/<slug:key>/", table_views.attack, name="table_attack"),
    path("fight/all-attack/<slug:key>/", table_views.all_attack, name="all_attack"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
