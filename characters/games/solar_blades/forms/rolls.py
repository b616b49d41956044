from dataclasses import replace
from typing import Any

from django import forms

from campaign.forms import NameField, RowField, offer
from campaign.models import Campaign
from characters.combat.models import Opponent
from characters.games.solar_blades.forms.sheets import ATTRIBUTES
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import Attribute
from characters.games.solar_blades.rules.d20 import THREATS, net_mode
from characters.games.solar_blades.rules.effects import MOST_EXTRA_SHOTS
from characters.games.solar_blades.rules.sheet import SANITY_LOSS, power_cost
from characters.games.solar_blades.services.attribute_tests import Circumstances
from characters.sheets.models import Character
from characters.table.forms import AskForm
from rolls.forms import DifficultyField, ModeField, ThrowForm
from rolls.models import Mode

HORRORS = [(name, f"{name.capitalize()}: {loss}") for name, loss in SANITY_LOSS.items()]


class CircumstancesForm(ThrowForm):
    """The controls under the Attributes, which every d20 button of the sheet sends."""

    DICE = {"concept": Mode.POSITIVE, "hindered": Mode.NEGATIVE}

    difficulty = DifficultyField()
    mode = ModeField()
    hit_dice = DifficultyField(label="Opponent's HD")
    avoidance = forms.BooleanField(required=False)
    concept = forms.BooleanField(required=False)
    hindered = forms.BooleanField(required=False)
    repair = forms.BooleanField(required=False)
    purpose = NameField(required=False)

    def circumstances(self) -> Circumstances:
        data = self.cleaned_data
        dice = {data["mode"]} | {die for name, die in self.DICE.items() if data[name]}
        mode, cancelled = net_mode(*dice), dice >= {Mode.POSITIVE, Mode.NEGATIVE}
        named = {
            "avoidance": "Avoidance Roll",
            "concept": "Concept",
            "hindered": "hindered",
            "repair": "a repair",
        }
        label = ", ".join(filter(None, [data["purpose"], *(word for name, word in named.items() if data[name])]))
        return Circumstances(data["difficulty"], mode, data["hit_dice"], data["repair"], label, cancelled=cancelled)


class TestForm(CircumstancesForm):
    attribute = forms.ChoiceField(choices=ATTRIBUTES)


class AttackForm(CircumstancesForm):
    target = RowField(required=False)
    extra_shots = forms.IntegerField(label="Extra shots", min_value=0, max_value=MOST_EXTRA_SHOTS, required=False)

    def __init__(self, data: Any, targets: list[Opponent]) -> None:
        super().__init__(data)
        offer(self.fields["target"], targets)

    def circumstances(self) -> Circumstances:
        return replace(super().circumstances(), shots=1 + (self.cleaned_data["extra_shots"] or 0))


class SanityForm(ThrowForm):
    horror = forms.ChoiceField(label="How bad is it?", choices=HORRORS, initial="weird", widget=forms.RadioSelect)
    difficulty = DifficultyField(initial=0)
    mode = ModeField()

    field_order = ["horror", "difficulty", "mode"]


class CreditForm(ThrowForm):
    purchase = NameField(label="What for (optional)", required=False)
    modifier = forms.TypedChoiceField(
        choices=[(n, f"{n:+d}" if n else "None") for n in range(-5, 11)], coerce=int, initial=0
    )

    field_order = ["purchase", "modifier"]


class CastForm(ThrowForm):
    power_level = forms.TypedChoiceField(label="Power Level", coerce=int)
    mode = ModeField()

    field_order = ["power_level", "mode"]

    def __init__(self, data: Any, hero: Hero, chances: dict[int, str]) -> None:
        super().__init__(data, initial={"power_level": min(hero.level, max(chances))})
        self.fields["power_level"].choices = [  # type: ignore[attr-defined]
            (n, f"{n}: costs {power_cost(n, hero.level)} Vitality, {chance}") for n, chance in chances.items()
        ]


class SolarAskForm(AskForm):
    """`test` is the pressed button's Attribute, or "threat" for the one chosen in the list."""

    test = forms.ChoiceField(choices=[*ATTRIBUTES, ("threat", "")])
    threat = forms.ChoiceField(choices=[(each, each) for each in (*THREATS, *SANITY_LOSS)], required=False)
    difficulty = DifficultyField()
    mode = ModeField()

    def clean(self) -> None:
        if self.cleaned_data.get("test") == "threat" and not self.cleaned_data.get("threat"):
            self.add_error("threat", "Pick one from the list.")

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        threat = data["threat"] if data["test"] == "threat" else ""
        horror = threat if threat in SANITY_LOSS else ""
        opponent = data["opponent"]
        label = f"Avoidance Roll against {threat}" if threat in THREATS else ""
        how = Circumstances(
            data["difficulty"],
            data["mode"],
            opponent.rank if opponent else 0,
            label=label,
            hidden=data["difficulty_hidden"],
            target=opponent,
        )
        if opponent and not opponent.hidden:
            how = how.labelled(f"facing {opponent}")
        attribute = Attribute.WILLPOWER if horror else THREATS.get(threat, data["test"])
        return {
            "figures": self.figures(),
            "attribute": attribute,
            "how": how,
            "audience": data["answers_for"],
            "horror": horror,
        }


class OpponentRollForm(ThrowForm):
    opponent = RowField(label="Who rolls", required=False)
    name = NameField(label="Its name", required=False, widget=forms.TextInput({"data-only-if": "opponent="}))
    hit_dice = DifficultyField(label="HD", initial=1, widget=forms.NumberInput({"data-only-if": "opponent="}))
    target = RowField(label="Against", required=False)
    attribute = forms.ChoiceField(choices=ATTRIBUTES, widget=forms.Select({"data-only-if": "target!="}))
    difficulty = DifficultyField(initial=0, widget=forms.NumberInput({"data-only-if": "target="}))
    mode = ModeField()

    field_order = ["opponent", "name", "hit_dice", "target", "attribute", "difficulty", "mode"]

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        heroes = Hero.objects.filter(campaign=campaign, status=Character.Status.ACTIVE, spare=False)
        offer(self.fields["opponent"], Opponent.objects.filter(campaign=campaign, put_away=False), "Someone new")
        offer(self.fields["target"], heroes, "Nobody: on its own, 10 + HD")
