from django.urls import path

from characters.ledger import views

urlpatterns = [path("c/<slug:campaign_key>/records/characters/<slug:key>/ledger.csv", views.ledger, name="ledger_csv")]
