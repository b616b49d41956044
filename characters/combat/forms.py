from typing import Any

from django import forms

from campaign.figure_kinds import roles
from campaign.forms import NameField, RowField, RowsField, TextField, changes_in, offer
from campaign.models import Campaign, Figure
from campaign.models.base import MAX_TEXT
from campaign.text import without_number
from characters.combat.attack_fields import AttackFields
from characters.combat.models import Opponent
from characters.initiative.forms import MethodField
from characters.rulebook import rulebook
from characters.sheets.forms import accept_changes, stat_field
from rolls.forms import FacesForm, ModeField, ThrowForm


class OpponentForm(AttackFields):
    stats: tuple[str, ...] = ("name", "rank", "max_vitality", "armour")

    name = NameField()
    count = forms.IntegerField(label="How many", min_value=1, max_value=20, initial=1)
    rank = stat_field(Opponent, "rank", initial=1)
    max_vitality = stat_field(Opponent, "max_vitality", label="Vitality")
    armour = stat_field(Opponent, "armour", initial=0)
    notes = TextField(max_length=MAX_TEXT, required=False, widget=forms.Textarea({"rows": 2}))

    def __init__(self, data: Any, campaign: Campaign, like: Opponent | None = None, *, editing: bool = False) -> None:
        super().__init__(data)
        game = rulebook(campaign)
        self.fields["rank"].label = game.rank
        if not game.opponents_wear_armour:
            del self.fields["armour"]
        if like:
            self.initial = {name: getattr(like, name) for name in (*self.stats, "notes")}
        if editing:
            del self.fields["count"]
            self.fields["max_vitality"].label = f"Maximum {game.vitality}"
        elif like:
            self.initial["name"] = without_number(like.name)
        self.add_attack_fields(game, list(like.attacks.values("name", "damage", "against")) if like else [])
        if editing:
            accept_changes(self)

    def changes(self) -> tuple[dict[str, Any], list[dict[str, str]] | None]:
        """The values that were changed on this page, and the attacks if any of them was."""
        changed = changes_in(self)
        values = {name: changed[name] for name in (*self.stats, "notes") if name in changed}
        return values, self.attacks() if changed.keys() - values.keys() else None

    def numbers(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.stats if name in self.cleaned_data}


class OpponentAttackForm(ThrowForm):
    target = RowField(error_messages={"required": "Pick whom it attacks."})
    mode = ModeField()

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        offer(self.fields["target"], campaign.figures.filter(role__in=roles(fights=True, is_foe=False)))


class OrderForm(forms.Form):
    """The keys arrive in the order of the rows on the page."""

    method = MethodField(required=False)
    order = RowsField(error_messages={"required": "Tick who is in the fight."})
    reveal = forms.BooleanField(label="Reveal its hidden opponents", required=False)

    def __init__(self, data: Any, candidates: list[Figure], ticked: list[Figure], method: str) -> None:
        super().__init__(data, initial={"method": method})
        offer(self.fields["order"], candidates)
        keys = data.getlist("order") if data else [figure.key for figure in ticked]
        in_order = sorted(candidates, key=lambda each: keys.index(each.key) if each.key in keys else len(keys))
        self.has_hidden = any(figure.hidden for figure in candidates)
        self.rows = [(figure, figure.key in keys) for figure in in_order]


class DamageRollForm(FacesForm):
    critical = forms.BooleanField(required=False, widget=forms.HiddenInput)
