from django.urls import include, path

from rolls.tables import views

in_tables = [
    path("find/", views.find, name="find_tables"),
    path("new/", views.edit, name="new_random_table"),
    path("<slug:key>/", views.detail, name="random_table"),
    path("<slug:key>/edit/", views.edit, name="edit_random_table"),
    path("<slug:key>/roll/", views.roll, name="roll_table"),
]

urlpatterns = [path("c/<slug:campaign_key>/tables/", include(in_tables))]
