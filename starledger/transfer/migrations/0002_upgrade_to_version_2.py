"""Version 1.0.0 kept only what fitted. Say what its lines asked for, without changing any sheet.

An import of a version 1 file runs `upgrade` too, on its one campaign.
"""

from collections import defaultdict
from itertools import accumulate
from typing import Any

from django.db import migrations
from django.db.models import F

from characters.training.rules import train

BATCH = 200
DEAD = 1
CORE_SCORES = {
    "LO": "love",
    "JO": "joy",
    "PE": "peace",
    "PA": "patience",
    "KI": "kindness",
    "GO": "goodness",
    "FA": "faithfulness",
    "GE": "gentleness",
    "SC": "self_control",
    "ST": "strength",
    "AG": "agility",
    "SS": "sword_of_the_spirit",
}
ATTRIBUTE_TESTS = ["solar_test", "solar_attack", "solar_sanity", "solar_power"]


class Upgrade:
    def __init__(self, apps: Any, campaign_id: int, database: str) -> None:
        self.apps, self.campaign_id, self.database = apps, campaign_id, database
        self.entries = self.rows("campaign.Entry").filter(campaign=campaign_id)
        self.lines = self.rows("characters.Change").filter(figure__campaign=campaign_id).order_by("id")

    def rows(self, model: str) -> Any:
        return self.apps.get_model(model)._base_manager.using(self.database)

    def save(self, lines: list[Any]) -> None:
        self.rows("characters.Change").bulk_update(lines, ["operation", "asked", "terms", "place"], batch_size=BATCH)

    def add_facts(self, entries: Any, **facts: Any) -> None:
        for entry in entries:
            entry.data |= facts
            entry.save(update_fields=["data"])

    def run(self) -> None:
        self.lines.update(operation="recorded", asked=F("after") - F("before"))
        self.lines.filter(entry__struck=True).update(operation="offset")
        self.add_facts(self.entries.filter(kind="maturity_undone"), undoes=True)
        self.resets()
        self.hand_overs()
        self.holdings()
        self.xp()
        self.maturity()
        self.tests()
        self.packings()
        self.closings()
        self.answers()

    def answers(self) -> None:
        answers = self.rows("rolls.Answer").filter(figure__campaign=self.campaign_id)
        unanswered = answers.filter(roll=None, waiting=False)
        self.rows("rolls.Request").filter(pk__in=unanswered.values("request")).update(cancelled=True)
        # A void answer can be given again in the session that asked for it.
        running = self.rows("campaign.Campaign").get(pk=self.campaign_id).running_session_id
        void = answers.filter(roll__entry__struck=True)
        void.filter(request__cancelled=False, request__entry__session=running or 0).update(waiting=True)
        void.update(roll=None)

    def holdings(self) -> None:
        """A change to something that was on the sheet at the time needs it to have been added."""
        held, needing = {}, []
        lines = self.lines.exclude(holding=None).select_related("entry")
        for line in lines.exclude(table="training.skill"):
            if line.stat == "held":
                held[line.holding_id] = line.after
            elif line.operation == "recorded" and held.get(line.holding_id) and line.entry.kind == "ledger":
                line.operation = "recorded_held"
                needing.append(line)
        self.save(needing)

    def resets(self) -> None:
        """The end of an adventure gave back whatever Credits were lost, and took whatever Luck was lent."""
        resets = self.lines.filter(entry__kind="reset", operation="recorded")
        for passing, lasting, sign in (("credits_lost", "credits", 1), ("luck_lent", "luck", -1)):
            for line in resets.filter(stat=passing, after=0):
                result = resets.filter(entry=line.entry_id, stat=lasting, asked=sign * line.before)
                if result.update(operation=""):
                    resets.filter(pk=line.pk).update(operation="settle")

    def hand_overs(self) -> None:
        handed = self.lines.filter(entry__kind="ledger", entry__data__has_key="must_undo_whole", operation="recorded")
        for line in handed.filter(stat="quantity").select_related("entry"):
            if "undoes" in line.entry.data:
                continue
            if line.asked < 0:
                handed.filter(entry=line.entry_id, holding=line.holding_id, stat__in=["held", "worn"]).update(
                    operation=""
                )
            line.operation, line.asked, line.terms = (
                "give" if line.asked < 0 else "receive",
                abs(line.asked),
                {"nature": {}},
            )
            self.save([line])

    def xp(self) -> None:
        awards = self.rows("training.Award").filter(skill__figure__campaign=self.campaign_id).exclude(grant=None)
        awards_of, lines_of = defaultdict(list), defaultdict(list)
        for award in awards.select_related("grant", "skill").order_by("position"):
            awards_of[award.skill].append(award)
        for line in self.lines.filter(table="training.skill", stat__in=["rating", "xp"]).select_related("entry"):
            lines_of[line.holding_id].append(line)
        for skill, own in awards_of.items():
            self.train(skill, own, lines_of[skill.pk])

    def train(self, skill: Any, awards: list[Any], lines: list[Any]) -> None:
        """Each award's grant asks for its points, in the order of the awards, and at the potential recorded."""
        changed = [line for line in lines if line.entry.kind in ("xp", "xp_note")]
        first_of = {line.entry_id: line for line in reversed(changed)}
        for line in changed:
            line.operation = ""
        place, grants = lines[0].entry_id if lines else 0, []
        earliest_from = list(accumulate((award.grant_id for award in reversed(awards)), min))[::-1]
        for award, earliest in zip(awards, earliest_from, strict=True):
            # A grant at the potential had no line, and one that was restored came after later ones.
            line = first_of.get(award.grant_id) or self.idle_line(skill, award.grant_id)
            if award.grant_id == earliest:
                place = award.grant_id
            else:
                line.place_id = place or None
            line.operation, line.asked = "train", award.points
            line.terms = {"xp_per_step": award.xp_per_step, "potential": award.potential}
            grants.append((line, award))
        rating, xp = skill.start, skill.start_xp
        for _, award in sorted(grants, key=lambda each: (each[0].place_id or each[0].entry_id, each[0].entry_id)):
            if not award.grant.struck:
                rating, xp = train(rating, xp, award.potential, award.points, award.xp_per_step)
        if (rating, xp) == (skill.rating, skill.xp):
            self.save(changed)
            self.rows("characters.Change").bulk_create([line for line, _ in grants if not line.pk], batch_size=BATCH)

    def idle_line(self, skill: Any, entry_id: int) -> Any:
        address = {"figure_id": skill.figure_id, "holding_id": skill.pk, "table": "training.skill", "stat": "xp"}
        line = self.apps.get_model("characters.Change")
        return line(entry_id=entry_id, label=f"{skill.name}, XP", before=skill.xp, after=skill.xp, **address)

    def maturity(self) -> None:
        raiders = self.lines.filter(table="lightraiders.raider").select_related("entry__about")
        for code, score in CORE_SCORES.items():
            units, by_raider = f"{score}_units", defaultdict(list)
            for line in raiders.filter(stat__in=[score, units]):
                by_raider[line.figure_id].append(line)
            for lines in by_raider.values():
                values, changed, fits = {score: 0, units: 0}, list[Any](), True
                for line in lines:
                    entry, is_first = line.entry, not changed or changed[-1].entry_id != line.entry_id
                    if "maturity" not in (entry.kind, entry.about and entry.about.kind):
                        values[line.stat] += line.asked
                        continue
                    changed.append(line)
                    line.operation = ""
                    if entry.kind == "maturity" and is_first:
                        line.operation, line.asked = "lr_recorded_grow", entry.data["units"]
                        line.terms = {"code": code, "rate": entry.data["rate"], "by_hand": entry.data["by_hand"]}
                        if not entry.struck:
                            fits &= values[units] + line.asked >= 0
                            total, rate = values[units] + line.asked, entry.data["rate"]
                            points, values[units] = divmod(total, rate) if rate else (0, total)
                            values[score] += points + entry.data["by_hand"]
                # Where what was asked would not give today's numbers, the lines stay as they were recorded.
                if fits and values == dict.fromkeys(values, 0) | {line.stat: line.after for line in lines}:
                    self.save(changed)

    def tests(self) -> None:
        for model in ("rolls.Roll", "rolls.Request"):
            tests = self.rows(model).filter(entry__campaign=self.campaign_id, kind__in=ATTRIBUTE_TESTS).order_by("pk")
            last = 0
            while batch := list(tests.filter(pk__gt=last).only("tested", "detail")[:BATCH]):
                # Most have the same few facts, so a handful of updates covers them.
                alike = defaultdict(list)
                for test in batch:
                    test.detail["attribute"] = test.tested.lower()
                    alike[repr(test.detail)].append(test)
                for same in alike.values():
                    self.rows(model).filter(pk__in=[test.pk for test in same]).update(detail=same[0].detail)
                last = batch[-1].pk

    def packings(self) -> None:
        picks = self.entries.filter(kind="packing", struck=False)
        self.add_facts(picks.filter(text__endswith=", as an exception"), exception=True)
        for pick in picks.filter(data__settled=True).select_related("session").order_by("-id"):
            unlinked = self.rows("training.Packing").filter(character=pick.figure_id, entry=None).order_by("id")
            if packing := (unlinked.filter(adventure=pick.session.adventure_id) if pick.session else unlinked).last():
                packing.entry = pick
                packing.save(update_fields=["entry"])

    def closings(self) -> None:
        """Log what each closing that stands did, so that it can be undone."""
        closings = self.rows("characters.Closing").filter(adventure__campaign=self.campaign_id, entry__struck=False)
        closings = list(closings.select_related("adventure", "session").order_by("entry_id"))
        last_of = {closing.adventure_id: closing for closing in closings}
        changes = []
        for closing in closings:
            adventure, session = closing.adventure, closing.session
            own = {"entry_id": closing.pk, "adventure": adventure}
            if session and session.ended_at:
                changes.append(own | {"session": session, "aspect": "ended", "after": session.ended_at.isoformat()})
            if closing is last_of[adventure.pk] and adventure.state in ("complete", "abandoned"):
                changes.append(own | {"aspect": "state", "before": "running", "after": adventure.state})
                changes += [own | {"character_id": pk, "aspect": "fate", "after": "died"} for pk in self.fated(closing)]
        model = self.apps.get_model("characters.AdventureChange")
        self.rows("characters.AdventureChange").bulk_create((model(**each) for each in changes), batch_size=BATCH)

    def fated(self, closing: Any) -> list[int]:
        """Those who took part, and are ruled dead just if they were dead at the closing."""
        rulings = dict(
            self.rows("characters.Part").filter(adventure=closing.adventure_id).values_list("character", "ruling")
        )
        attendance = self.rows("characters.Attendance").filter(session__adventure=closing.adventure_id)
        lines = self.lines.filter(stat="status").values_list("figure", "after", "entry_id", "entry__about")
        status = {figure: after for figure, after, entry, about in lines if entry <= closing.pk or about == closing.pk}
        took_part = sorted({*attendance.values_list("character", flat=True), *rulings})
        return [pk for pk in took_part if rulings.get(pk, "") == ("died" if status.get(pk) == DEAD else "")]


def upgrade(apps: Any, campaign_id: int, database: str = "default") -> None:
    Upgrade(apps, campaign_id, database).run()


def upgrade_all(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for campaign_id in list(apps.get_model("campaign.Campaign").objects.using(database).values_list("pk", flat=True)):
        upgrade(apps, campaign_id, database)


class Migration(migrations.Migration):
    dependencies = [
        ("transfer", "0001_initial"),
        ("campaign", "0003_seat_account"),
        ("characters", "0002_replayable_ledger"),
        ("lightraiders", "0001_initial"),
        ("rolls", "0002_replayable_ledger"),
        ("training", "0002_replayable_ledger"),
    ]

    operations = [migrations.RunPython(upgrade_all)]
