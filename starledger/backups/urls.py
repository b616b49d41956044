from django.urls import path

from starledger.backups import views

urlpatterns = [
    path("backups/", views.backups, name="backups"),
    path("backups/download/", views.download, name="download_backup"),
]
