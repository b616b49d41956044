from django.urls import include, path

from rolls.history import views

in_campaign = [
    path("history/", views.history, name="history"),
    path("records/history/", views.search, name="history_search"),
    path("records/filters/", views.filters, name="history_filters"),
    path("records/totals/", views.totals, name="history_totals"),
    path("records/statistics/", views.statistics, name="statistics"),
    path("records/rolls.csv", views.download, name="history_csv"),
]

urlpatterns = [path("c/<slug:campaign_key>/", include(in_campaign))]
