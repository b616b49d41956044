"""A shield: a Physique test, with Powerful Opponent, cancels a hit."""

from collections.abc import Collection, Sequence

from campaign.acts import Act, service
from campaign.exceptions import Refused
from campaign.feed.models import Entry
from characters.games.solar_blades.models import Hero
from characters.games.solar_blades.rules import Attribute
from characters.games.solar_blades.services.attribute_tests import Circumstances, D20Test, TestFacts, test_attribute
from characters.games.solar_blades.services.opponents import has_shield
from characters.ledger.writing import fresh
from rolls.dice_source import Throw
from rolls.models import Mode, Roll
from rolls.services.corrections import revise
from rolls.services.rolling import reload_roll


class ShieldTest(D20Test):
    name = "solar_shield"
    title = "Shield"
    facts = TestFacts

    def settle(self, act: Act, roll: Roll, correction: Entry | None = None) -> None:
        """Marks the hit as blocked or not. Revising it strikes its damage, or restores that if the block is gone."""
        hit = Roll.objects.filter(entry__follow_ups=roll.entry.about_id or 0, entry__struck=False).first()
        if hit is None:
            return
        tests = list(Roll.objects.filter(kind=self.name, entry__about__about=hit.pk, entry__struck=False))
        was_blocked = hit.blocked
        hit.detail.pop("blocked", None)
        if tests:
            hit.detail["blocked"] = any(each.succeeded for each in tests)
        hit.save(update_fields=["detail"])
        if hit.blocked != was_blocked:
            revise(act, hit, "A shield cancelled the hit" if hit.blocked else "The hit stands again", quiet=True)
        for shown in filter(None, [hit.entry, hit.entry.about]):
            act.refresh_pages(about=shown, figure=shown.figure)


@service
def block(
    act: Act, entry: Entry, mode: str = Mode.PLAIN, faces: Sequence[int] = (), left_out: Collection[str] = ()
) -> Entry:
    hit = reload_roll(act, entry).roll
    if not (hit.detail.get("blockable") and hit.target_id):
        raise Refused("No shield stood in the way of that attack.")
    hero = fresh(act, Hero(pk=hit.target_id))
    if "blocked" in hit.detail:
        raise Refused("The shield has been tried against this hit already.")
    if not (hit.succeeded and hit.takes_effect):
        raise Refused("Only a hit that stands, and is not blind, can be blocked.")
    if not has_shield(hero):
        raise Refused(f"{hero} no longer has a shield.")
    # The test hangs on an entry of its own, because a roll about the hit would take the place of its damage.
    throw = Throw.following(act.post("marker", about=hit.entry, quiet=True), faces)
    throw.left_out = left_out
    label = f"Shield against {hit.tested}"
    how = Circumstances(mode=mode, hit_dice=hit.detail["hit_dice"], label=label, target=hit.entry.figure)
    return test_attribute(act, hero, Attribute.PHYSIQUE, how, throw, ShieldTest.name)
