"""Where faces come from. Nothing else in Starledger draws a random number for play."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaign.exceptions import Refused
from campaign.feed.audiences import inherited_audience, more_secret
from campaign.feed.models import Audience, Entry
from campaign.models import Campaign


def random_face(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@dataclass
class Throw:
    """How one roll is made: who may see it, and whether the server's dice or real ones give the faces."""

    audience: str = Audience.EVERYONE
    faces: Sequence[int] = ()
    about: Entry | None = None
    recipient_id: int | None = None
    left_out: Collection[str] = ()
    """The keys of the conditions whose effects the roller has left out."""
    shot: int = 0
    """From 1, if it is a shot of a burst or follows from one."""
    thrown: list[list[Any]] = field(default_factory=list, init=False)

    @classmethod
    def following(cls, entry: Entry, faces: Sequence[int] = (), audience: str = Audience.EVERYONE) -> "Throw":
        """A roll that another led to, for that one's audience unless the roller has chosen a more secret one."""
        inherited = inherited_audience(entry)
        inherited["audience"] = more_secret(inherited["audience"], audience)
        return cls(faces=faces, about=entry, shot=entry.data.get("shot", 0), **inherited)

    @classmethod
    def of_thrown(cls, die: list[Any], *, about: Entry, audience: str) -> "Throw":
        """One die of a throw already made, to be stored as a roll of its own."""
        _, face, typed = die
        throw = cls(audience, [face] if typed else [], about)
        throw.thrown.append(die)
        return throw

    def draw(self, sides: int) -> int:
        face = self._typed_face(sides) if self.faces else random_face(sides)
        self.thrown.append([sides, face, bool(self.faces)])
        return face

    def _typed_face(self, sides: int) -> int:
        if len(self.thrown) == len(self.faces):
            raise Refused(f"This roll needs one more d{sides}. Throw it and add its face.")
        face = self.faces[len(self.thrown)]
        if face == 0 and sides in (10, 100):
            # Their top faces are printed as 0 and 00.
            return sides
        if not 1 <= face <= sides:
            raise Refused(f"A d{sides} shows 1 to {sides}, not {face}.")
        return face

    def finish(self, campaign: Campaign) -> list[list[Any]]:
        if self.faces and not campaign.real_dice:
            raise Refused(f"The {campaign.game.master} has switched real dice off.")
        if len(self.faces) > len(self.thrown):
            count = len(self.thrown)
            raise Refused(f"This roll takes {count} {'die' if count == 1 else 'dice'}, not {len(self.faces)}.")
        return self.thrown
