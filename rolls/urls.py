from django.urls import include, path

from rolls import views

in_campaign = [
    path("say/", views.type_line, name="type_line"),
    path("entries/<slug:key>/repeat/", views.repeat, name="repeat"),
    path("entries/<slug:key>/switch/", views.switch_die, name="switch_die"),
    path("entries/<slug:key>/reveal/", views.reveal, name="reveal"),
    path("entries/<slug:key>/void/", views.void, name="void"),
    path("entries/<slug:key>/amend/", views.amend, name="amend"),
    path("entries/<slug:key>/cost/", views.note_cost, name="note_cost"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
