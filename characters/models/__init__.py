from characters.models.attendance import AdventureChange, Attendance, Closing, Part
from characters.models.fights import Fight, Turn
from characters.models.figures import Attack, Character, Combatant, Opponent, Stash
from characters.models.holdings import Condition, Counter, Holding, HoldingRoll, Item, SavedRoll
from characters.models.ledger import Change, Ledgered, Stat

__all__ = [
    "AdventureChange",
    "Attack",
    "Attendance",
    "Change",
    "Character",
    "Closing",
    "Combatant",
    "Condition",
    "Counter",
    "Fight",
    "Holding",
    "HoldingRoll",
    "Item",
    "Ledgered",
    "Opponent",
    "Part",
    "SavedRoll",
    "Stash",
    "Stat",
    "Turn",
]
