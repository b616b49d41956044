from django.apps import apps
from django.db.models.signals import post_delete, post_migrate, pre_migrate

from campaign.models import Campaign
from campaign.searchable import INDEXES
from campaign.slots import fill_slot
from campaign.stylesheets import add_stylesheet
from starledger.search import index

add_stylesheet("search", 45)
INDEXES.add("words", index.with_any)
fill_slot("header", "search/link.html")
# These two are sent once for each app that has models, and any one of them will do.
pre_migrate.connect(index.before_migrating, sender=apps.get_app_config("campaign"))
post_migrate.connect(index.after_migrating, sender=apps.get_app_config("campaign"))
post_delete.connect(index.after_erasing, sender=Campaign)
