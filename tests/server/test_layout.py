"""Mistakes in how features are put together are caught before anyone plays."""

import importlib
from graphlib import TopologicalSorter

import grimp
import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.urls import include, path

from campaign import views
from campaign.feed.kinds import KINDS, EntryKind, register_entry_kinds
from campaign.menus import MENU_ITEMS, menu_item
from campaign.notes import urls as note_urls
from campaign.notes.models import Note
from campaign.tables import DECLARED_TABLES, export_tables, keep_on_server
from starledger import checks


def test_no_modules_import_each_other_in_a_circle():
    packages = "campaign", "rolls", "characters", "starledger"
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # A circle raises CycleError, which lists its modules.
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("campaign.registry") < order.index("starledger.checks")


def test_a_second_kind_of_entry_with_one_name_is_refused():
    first = KINDS["roll"]
    with pytest.raises(ImproperlyConfigured, match="kind of entry “roll” is declared twice"):
        register_entry_kinds(EntryKind("roll"))
    assert KINDS["roll"] is first


def test_a_second_menu_item_with_one_name_is_refused():
    def rules(seat):
        return []

    first = MENU_ITEMS["rules"]
    with pytest.raises(ImproperlyConfigured, match="menu item “rules” is declared twice"):
        menu_item(1)(rules)
    assert MENU_ITEMS["rules"] is first


@pytest.mark.parametrize("declare", [export_tables, keep_on_server])
def test_a_table_that_is_declared_twice_is_refused(declare):
    with pytest.raises(ImproperlyConfigured, match=r"table “notes\.note” is declared twice"):
        declare(Note)


def test_a_model_that_nobody_has_declared_stops_the_start(monkeypatch):
    monkeypatch.delitem(DECLARED_TABLES, "notes.note")
    with pytest.raises(ImproperlyConfigured, match=r"Does notes\.Note travel in exports"):
        apps.get_app_config("starledger").ready()


def test_two_features_cannot_give_addresses_one_name(monkeypatch):
    urls = importlib.import_module("starledger.urls")
    monkeypatch.setattr(note_urls, "urlpatterns", [path("again/", views.not_found, name="sign_in")])
    # So that the list which the failed import leaves behind is put back.
    monkeypatch.setattr(urls, "urlpatterns", urls.urlpatterns)
    with pytest.raises(ImproperlyConfigured, match="address name “sign_in” is declared twice"):
        importlib.reload(urls)


def test_two_games_may_use_one_address_name_but_one_game_may_not_twice():
    def game(slug):
        return path(f"{slug}/", include(([path("new/", views.not_found, name="create")], slug)))

    checks.require_distinct_url_names([game("one"), game("other")])
    with pytest.raises(ImproperlyConfigured, match="“one:create” is declared twice"):
        checks.require_distinct_url_names([game("one"), game("one")])
