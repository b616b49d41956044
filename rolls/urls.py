from django.urls import include, path

from rolls import views

on_entry = [
    path("repeat/", views.repeat, name="repeat"),
    path("switch/", views.switch_die, name="switch_die"),
    path("reveal/", views.reveal, name="reveal"),
    path("void/", views.void, name="void"),
    path("amend/", views.amend, name="amend"),
    path("cost/", views.note_cost, name="note_cost"),
    path("answer/<slug:figure_key>/", views.answer, name="answer"),
    path("missing/", views.answer_for_the_missing, name="answer_for_the_missing"),
    path("cancel/", views.cancel_request, name="cancel_request"),
]

urlpatterns = [
    path("c/<slug:campaign_key>/say/", views.type_line, name="type_line"),
    path("c/<slug:campaign_key>/entries/<slug:key>/", include(on_entry)),
]
