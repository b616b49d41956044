from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from campaign.forms import NameField
from characters.combat.models import MAX_ATTACKS
from characters.rulebook import Rulebook
from rolls.forms import NotationField


class AttackFields(forms.Form):
    """An opponent's attacks, on the table or in the library. `combat/form_with_attacks.html` lays them out."""

    def attack_choices(self, game: Rulebook) -> list[tuple[str, str]]:
        return game.attack_targets

    def add_attack_fields(self, game: Rulebook, known: Sequence[Mapping[str, Any]]) -> None:
        choices = self.attack_choices(game)
        for number in range(MAX_ATTACKS):
            attack = known[number] if number < len(known) else {}
            fields: dict[str, forms.Field] = {
                "name": NameField(label=f"Attack {number + 1}", required=False),
                "damage": NotationField(label="Damage dice", required=False),
            }
            if choices:
                first = choices[0][0]
                fields["against"] = forms.ChoiceField(label="Against", choices=choices, required=False, initial=first)
            for part, field in fields.items():
                field.initial = attack.get(part) or field.initial
                self.fields[f"attack{number}_{part}"] = field

    def attack_rows(self) -> list[list[forms.BoundField]]:
        return [[field for field in self if field.name.startswith(f"attack{n}_")] for n in range(MAX_ATTACKS)]

    def attacks(self) -> list[dict[str, str]]:
        rows = [{f.name.partition("_")[2]: self.cleaned_data[f.name] for f in row} for row in self.attack_rows()]
        return [row | {"name": row["name"] or "Attack"} for row in rows if row["name"] or row["damage"]]
