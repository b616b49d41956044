"""Keeps links leading to a thing that is renamed. No text changes, so a rename tells a note's readers nothing."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from campaign.notes.links import Directory, names_in
from campaign.notes.mentions import may_link_to
from campaign.notes.models import Note, Redirect
from campaign.notes.targets import TARGET_KINDS, Target, kind_of
from campaign.text import fold


def follow_rename(row: Any, new_name: str) -> None:
    """Call before the name is stored. `save` does so by itself, but `update` does not."""
    if not (kind := kind_of(row)):
        return
    old_name = kind.model._base_manager.filter(pk=row.pk).values_list(kind.name_field, flat=True).first()
    if old_name is None or fold(old_name) == fold(new_name):
        return
    target = Target(kind.name, row.pk, row.key, old_name)
    destination = replace(target, name=new_name).as_redirect()
    notes = Note.objects.filter(may_link_to(target), campaign=row.campaign_id)
    directories: dict[int, Directory] = {}
    redirects = []
    for note in notes.select_related("author").prefetch_related("redirects"):
        # As its author sees it, or a player's guess at a secret name would later prove itself right.
        directory = directories.setdefault(note.author_id, Directory(note.author))
        for name, found in directory.resolve(note, names_in(note.text)).items():
            if found.key == target.key:
                redirects.append(Redirect(note=note, name=name, kind=kind.name, **destination))
    columns = ["kind", "target", *(each.redirect_field for each in TARGET_KINDS.values() if each.redirect_field)]
    Redirect.objects.bulk_create(
        redirects, update_conflicts=True, unique_fields=["note", "name"], update_fields=sorted(set(columns))
    )


def before_save(instance: Any, update_fields: Collection[str] | None, raw: bool, **signal: Any) -> None:
    kind = kind_of(instance)
    if kind and instance.pk and not raw and (update_fields is None or kind.name_field in update_fields):
        follow_rename(instance, getattr(instance, kind.name_field))
