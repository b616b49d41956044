"""The dialogs with which a game master attacks, hurts and heals without leaving the table."""

from typing import Any

from django import forms

from campaign.forms import RowsField, offer
from campaign.models import Figure
from characters.combat.attackers import attacker
from characters.combat.services.volleys import Orders
from characters.effects.lookup import bearing_on
from characters.rulebook import Rulebook
from rolls.forms import DifficultyField, FacesField, ModeField, ThrowForm, offer_effects
from rolls.models import Roll


class VolleyForm(ThrowForm):
    attackers = RowsField(error_messages={"required": "Tick who attacks."})
    targets = RowsField(required=False)
    weapon = forms.CharField(error_messages={"required": "Tap an attack."})
    mode = ModeField()
    extra_shots = DifficultyField(label="Extra shots")
    damage_faces = FacesField(label="Real damage dice")
    deals_damage = forms.BooleanField(label="Roll and apply the damage", required=False, initial=True)
    critical_damage = forms.BooleanField(
        label="A critical deals maximum damage plus a roll", required=False, initial=True
    )
    ends_turn = forms.BooleanField(label="End the turn", required=False, initial=True)

    def __init__(self, data: Any, figures: list[Any]) -> None:
        super().__init__(data, initial={"attackers": figures})
        leader = attacker(figures[0])
        self.is_single, self.weapons, targets = len(figures) == 1, leader.weapons(), leader.targets()
        self.fields["faces"].label = f"Real dice: {leader.game.attack_dice}"
        offer(self.fields["attackers"], figures)
        offer(self.fields["targets"], targets)
        offer_effects(self, bearing_on(figures, targets, None) + leader.game.defending_effects(targets))
        if self.is_single:
            usual = leader.usual_targets()
            attacks = Roll.objects.filter(entry__figure=figures[0], target__in=usual).order_by("pk")
            last = attacks.select_related("target").last()
            self.initial["targets"] = [last.target] if last else usual[:1]

    @property
    def has_rapid_fire(self) -> bool:
        return self.is_single and any(each.most_extra_shots for each in self.weapons)

    def orders(self) -> Orders:
        return Orders(
            **{name: each for name, each in self.cleaned_data.items() if name not in ("attackers", "targets")}
        )


class TotalForm(forms.Form):
    """Has a field for each figure, named by its key."""

    effect = forms.ChoiceField(label="As", initial="damage", widget=forms.RadioSelect({"class": "segments"}))

    def __init__(self, data: Any, game: Rulebook, figures: list[Any], total: int) -> None:
        super().__init__(data)
        self.figures = figures
        effects = [("damage", "Damage"), ("past_armour", "Damage, ignoring armour"), ("healing", "Healing")]
        if not game.opponents_wear_armour:
            del effects[1]
        self.fields["effect"].choices = effects  # type: ignore[attr-defined]
        shares = [("", "No"), ("half", f"Half, {total // 2}"), ("whole", f"Whole, {total}")]
        for figure in figures:
            widget = forms.RadioSelect({"class": "segments"})
            self.fields[figure.key] = forms.ChoiceField(choices=shares, required=False, initial="", widget=widget)

    def rows(self) -> list[tuple[Figure, forms.BoundField]]:
        return [(figure, self[figure.key]) for figure in self.figures]

    def clean(self) -> None:
        if any(name not in self.fields and share in ("half", "whole") for name, share in self.data.items()):
            raise forms.ValidationError("One of those whom you chose has left the table. Check the rest, and apply.")

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "halved": {each: data[each.key] == "half" for each in self.figures if data[each.key]},
            "heals": data["effect"] == "healing",
            "less_armour": data["effect"] == "damage",
        }
