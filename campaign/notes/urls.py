from django.urls import include, path

from campaign.notes import views, wiki_views

notes = [
    path("", views.notes, name="notes"),
    path("new/", views.new, name="new_note"),
    path("names/", wiki_views.suggestions, name="link_suggestions"),
    path("about/<slug:kind_name>/<slug:key>/", wiki_views.about, name="about"),
    path("<slug:key>/scene/", views.scene, name="scene"),
    path("<slug:key>/move/", views.move_scene, name="move_scene"),
    path("<slug:key>/reveal/", views.reveal_passage, name="reveal_passage"),
    path("<slug:key>/hide-again/", views.hide_passage, name="hide_passage"),
    path("<slug:key>/", views.note, name="note"),
    path("<slug:key>/edit/", views.edit, name="edit_note"),
    path("<slug:key>/versions/", views.versions, name="note_versions"),
    path("<slug:key>/hand-out/", views.hand_out, name="hand_out_note"),
    path("<slug:key>/editable/", views.set_editable, name="set_note_editable"),
    path("<slug:key>/withdraw/", views.withdraw, name="withdraw_note"),
    path("<slug:key>/remove/", views.remove, name="remove_note"),
]

urlpatterns = [path("c/<slug:campaign_key>/notes/", include(notes))]
