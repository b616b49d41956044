"""Each demo's linked notes. All of it is our own invention."""

from typing import NamedTuple

from campaign.notes.models import Note


class Page(NamedTuple):
    """A person gets the portrait of that name. A scene is private, and the rest is shared."""

    kind: Note.Kind
    title: str
    tags: str
    text: str
    embedded: str = ""


PERSON, PLACE, FACTION = Note.Kind.PERSON, Note.Kind.PLACE, Note.Kind.FACTION
SCENE, HANDOUT = Note.Kind.SCENE, Note.Kind.HANDOUT

SOLAR_BLADES = [
    Page(
        PERSON,
        "Sable Quill",
        "contact",
        "A one-eyed smuggler who keeps a table at [[Port Cinder]]. She flew with [[Vex]] until a bet went wrong, "
        "and sold us [[Quill's chart]] for a favour that she has not yet named.\n\n"
        "%% She sold a second copy to [[Factor Orsolo]]. She is sorry, and would do it again. %%",
    ),
    Page(
        PERSON,
        "Factor Orsolo",
        "cartel",
        "Collects debts for the [[Star Cartel]], and never raises his voice. He holds the papers to [[Kaylia]]'s ship."
        "\n\n%% He wants the crown because the factories obey whoever wears it. %%",
    ),
    Page(
        FACTION,
        "Star Cartel",
        "cartel",
        "Lends to anyone, and forgives nobody. It owns the docks of [[Port Cinder]], where [[Factor Orsolo]] "
        "speaks for it.\n\n| Days late | Who calls |\n|---|---|\n| 10 | A polite letter |\n"
        "| 30 | 1d4 thugs |\n| 90 | The Factor himself |",
    ),
    Page(
        PLACE,
        "Port Cinder",
        "port",
        "A free port in the ribs of a burnt-out comet. A berth costs 2d6 Credit Points a night, paid to the "
        "[[Star Cartel]]. Ask for [[Sable Quill]] at the last cantina before the vacuum.\n\n"
        "%% On arrival, roll on [[Spaceport encounters]]. Over a drink, [[Cantina rumours]]. %%",
    ),
    Page(
        HANDOUT,
        "Quill's chart",
        "map",
        "![[chart.png]]\n\nThe way into the [[Tomb of the Star King]], as [[Sable Quill]] remembers it.",
        "chart.png",
    ),
]
SOLAR_BLADES_SCENES = [
    Page(
        SCENE,
        "The cargo lift",
        "foundry",
        "> The lift stops between floors. Below you, something starts to hum.\n\n"
        "The cable holds for 1d4+1 rounds. A fall does 2d6. Behind the hatch is a crate: [[Unclaimed cargo]].\n\n"
        "The shaft leads down to [[The pump room]].",
    ),
    Page(
        SCENE,
        "The pump room",
        "foundry",
        "> Every speaker on the wall is whispering your names.\n\n"
        "A [[Static Prophet]] tends the pumps, with 1d4 [[Hull Leech]] in the pipes. It kneels to the crown, "
        "and shows the way to [[The Factor's offer]].",
    ),
    Page(
        SCENE,
        "The Factor's offer",
        "foundry cartel",
        "[[Factor Orsolo]] waits on the casting floor with a [[Cartel Enforcer]], and [[Sable Quill]] in irons. "
        "He will tear up [[Kaylia]]'s debt for the crown.",
    ),
]
LIGHTRAIDERS = [
    Page(
        PERSON,
        "Old Wystan",
        "friend",
        "The ferryman of [[Alder Ferry]], whom we carried home. He was one of the [[Beacon Wardens]] until his knees "
        "gave out, and drew us [[Wystan's map]].\n\n%% The missing watchman of [[Greywatch]] is his son. %%",
    ),
    Page(
        PERSON,
        "Wren Tallow",
        "road",
        "A smuggler of lamp oil, who knows every goat path above [[Alder Ferry]]. She owes [[Bram]] her brother's life."
        "\n\n%% She sold the oil that was meant for [[Greywatch]], and is looking for the courage to say so. %%",
    ),
    Page(
        FACTION,
        "Beacon Wardens",
        "beacons",
        "Shepherds and millers, sworn to keep a fire on every height. [[Greywatch]] is the last of their towers.\n\n"
        "| Fires | Meaning |\n|---|---|\n| One | All is well |\n| Two | Send help |\n| None | Come armed |",
    ),
    Page(
        PLACE,
        "Alder Ferry",
        "road",
        "Twelve houses and a rope across the river. There is always a bed at [[Old Wystan]]'s. "
        "After rain, the crossing takes 1d4 hours.\n\n"
        "%% On the road from here, roll on [[Mountain road encounters]]. %%",
    ),
    Page(
        PLACE,
        "Greywatch",
        "beacons",
        "The tower of the [[Beacon Wardens]] above the pass, two days from [[Alder Ferry]].",
    ),
    Page(
        HANDOUT,
        "Wystan's map",
        "map",
        "![[valley.png]]\n\nFrom [[Alder Ferry]] to [[Greywatch]], in [[Old Wystan]]'s own hand.",
        "valley.png",
    ),
]
LIGHTRAIDERS_SCENES = [
    Page(
        SCENE,
        "Fog in the pass",
        "road",
        "> Somewhere above you, a door is banging in the wind.\n\n"
        "A [[Toll Orc]] and 1d4+1 [[Bog Goblin]] have [[Wren Tallow]] up a tree. In her pack: [[Wayside finds]]. "
        "She knows a back way to [[The cold beacon]].",
    ),
    Page(
        SCENE,
        "The cold beacon",
        "beacons",
        "> The wood is stacked and dry. Nobody has come to light it.\n\n"
        "A [[Scree Troll]] sleeps on the stair of [[Greywatch]], with the watchman trapped above it. "
        "Dawn is 1d6 hours away.",
    ),
]
