"""The ratings that a new campaign starts with.

They come from reviews and fans' tools and were not checked against the handbook,
which is why each campaign gets a copy to edit.
"""

from enum import StrEnum

from characters.training.rules import Definition, Kind

DEFAULT_RATINGS = (
    Definition("PV", "Physical Vitality", Kind.VITALITY, "(LO + JO + PE + PA + KI + GO + FA + GE + SC) / 2"),
    Definition("CO", "Courage", Kind.COMMON, "(LO + JO + GO + FA + SC) / 5"),
    Definition("EN", "Endurance", Kind.COMMON, "(JO + PE + 2*PA + FA + 2*SC) / 7"),
    Definition("HO", "Hope", Kind.COMMON, "(3*JO + PE + PA + FA) / 6"),
    Definition("KN", "Knowledge", Kind.COMMON, "(JO + PA + GO + FA) / 4"),
    Definition("LIS", "Listening", Kind.COMMON, "(2*PE + PA + SC) / 4"),
    Definition("QM", "Quiet Movement", Kind.COMMON, "(PE + PA + SC + EN) / 4"),
    Definition("VIS", "Vision", Kind.COMMON, "(PA + FA + HO) / 3"),
    Definition("WIS", "Wisdom", Kind.COMMON, "(3*LO + JO + PE + KI + GO + GE) / 8"),
    Definition("EE", "Evade Enemy", Kind.COMMON, "(PE + PA + SC) / 3"),
    Definition("RFI", "Recover from Injury", Kind.COMMON, "(3*HO + CO + EN) / 5"),
    Definition("RT", "Resist Torturous Investigation", Kind.COMMON, "(JO + 2*FA + SC + HO + CO + EN) / 7"),
    Definition("SB", "Solo Battle", Kind.COMMON, "(PE + EN + 2*CO) / 4"),
    Definition("BT", "Belt of Truth", Kind.ARMOR, "KN"),
    Definition("BR", "Breastplate of Righteousness", Kind.ARMOR, "GO"),
    Definition("SF", "Shield of Faith", Kind.ARMOR, "(LO + JO + PE + PA + KI + GO + FA + GE + SC) / 9"),
    Definition("HS", "Helmet of Salvation", Kind.ARMOR, "HO"),
    Definition("BGP", "Boots of the Gospel of Peace", Kind.ARMOR, "(LO + JO + PE + GO + FA) / 5"),
    Definition("BWS", "Blend with Surroundings", Kind.OPTIONAL, "(2*SC + PA + 2*EN) / 5"),
    Definition("CLS", "Climb Skillfully", Kind.OPTIONAL, "(JO + PE + PA + 2*SC + EN + CO) / 7"),
    Definition("CA", "Converse with Animals", Kind.OPTIONAL, "(JO + KI + GE) / 3"),
    Definition("HE", "Hatred of Evil", Kind.OPTIONAL, "(LO + 3*GO + 2*FA + KN + WIS) / 8"),
    Definition("MC", "Merciful Compassion", Kind.OPTIONAL, "(LO + PA + 2*KI + GE) / 5"),
    Definition("PF", "Persuade Foe", Kind.OPTIONAL, "(2*FA + SC + KN + 2*WIS + CO) / 7"),
    Definition("RME", "Righteously Mingle with Evil", Kind.OPTIONAL, "(LIS + SB + RT + GE + 2*HE + KI) / 7"),
    Definition("SE", "Sense Evil", Kind.OPTIONAL, "(2*GO + KN + CO) / 4"),
    Definition("TL", "Talk with Locals", Kind.OPTIONAL, "(LO + 2*KI + GO + 2*GE) / 6"),
    Definition("TE", "Track Enemy", Kind.OPTIONAL, "(JO + PA + SC) / 3"),
    Definition("WM", "Water Movement", Kind.OPTIONAL, "(JO + SC + 2*EN + CO) / 5"),
    Definition("BAXE", "Battle Axe", Kind.WEAPON, "(HO + CO + EN + HE + ST) / 5"),
    Definition("XBOW", "Crossbow", Kind.WEAPON, "(HO + VIS + ST + PA) / 4"),
    Definition("DAGGER", "Dagger", Kind.WEAPON, "(CO + SC + SB + AG) / 4"),
    Definition("FLAIL", "Flail", Kind.WEAPON, "(HO + CO + EN) / 3"),
    Definition("HAXE", "Hand Axe", Kind.WEAPON, "(HO + CO + SB) / 3"),
    Definition("HTH", "Hand-to-Hand", Kind.WEAPON, "(SC + CO + EN + SB + ST + AG) / 6", damage="1d5"),
    Definition("LANCE", "Lance", Kind.WEAPON, "(CO + EN + SE + SB) / 4"),
    Definition("LBOW", "Longbow", Kind.WEAPON, "(HO + VIS + ST + QM) / 4"),
    Definition("FORK", "Military Fork", Kind.WEAPON, "(CO + EN + SE + SC) / 4"),
    Definition("STAFF", "Quarterstaff", Kind.WEAPON, "(HO + CO + SB + AG) / 4"),
    Definition("SLING", "Sling", Kind.WEAPON, "(HO + CO + SC) / 3", damage="1d5"),
    Definition("SPEAR", "Spear", Kind.WEAPON, "(CO + EN + SE + SB) / 4"),
    Definition("SWORD", "Sword", Kind.WEAPON, "(CO + EN + SB + AG) / 4"),
    Definition("HAMMER", "War Hammer", Kind.WEAPON, "(HO + CO + EN + HE) / 4"),
)


class Evidence(StrEnum):
    AGREED = "two sources agree"
    SINGLE = "one source"
    CONFLICTING = "sources conflict"


def evidence_for(code: str) -> Evidence:
    """How well the default formula with this code is attested."""
    if code in ("KN", "LIS", "VIS", "EE", "BT", "BR", "SF", "CA", "TE", "SLING"):
        return Evidence.AGREED
    if code in ("PV", "SB", "HTH"):
        return Evidence.CONFLICTING
    return Evidence.SINGLE
