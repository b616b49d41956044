import json

import pytest

from campaign.exceptions import Refused
from campaign.feed.undo import undo
from campaign.games import GAMES
from characters.games.lightraiders.models import Enchantment, WordRune
from characters.games.lightraiders.services import enchantments, runes
from characters.library import bringing, packs
from characters.library.models import LibraryOpponent
from characters.table import panels
from rolls.requests import services as requests
from tests.history.support import get, words_of
from tests.support.raiders import FAIL, GREED, enchanted


def chance(table):
    return requests.prompts(table.ana)[0].chance


def test_the_matching_wordrune_lowers_its_reciters_dl_and_the_enemy_stays_unnamed(table):
    asked = enchantments.ask(table.master, enchanted(table)).request
    assert chance(table) == 0.7
    recital = runes.recite(table.ana, WordRune.objects.get())
    assert chance(table) == 0.9
    undo(table.ana, recital)
    assert chance(table) == 0.7
    runes.recite_against(table.ana, asked, table.tamsin)
    with pytest.raises(Refused, match="already"):
        runes.recite_against(table.master, asked, table.tamsin)
    for page in (get(table, table.ana, "sheet", table.tamsin), get(table, table.ana, "table")):
        assert b"Greed" in page.content and b"Grimwyrm" not in page.content
    answers = [requests.answer(table.master, asked, who, [FAIL]) for who in (table.tamsin, table.corwin)]
    assert [each.roll.difficulty for each in answers] == [3, 5]
    assert "Take Maturity Units Give a condition" in words_of(get(table, table.master, "entry", answers[0]))
    assert table.check(code="CO", dl=5).roll.difficulty == 5


def test_only_the_adventure_master_accepts_a_verse_that_is_not_on_the_sheet(table):
    asked = enchantments.ask(table.master, enchanted(table)).request
    with pytest.raises(Refused, match="no WordRune"):
        runes.recite_against(table.ben, asked, table.corwin)
    runes.recite_against(table.master, asked, table.corwin)
    assert requests.answer(table.master, asked, table.corwin, [FAIL]).roll.difficulty == 3


def test_it_goes_into_a_copy_the_library_and_a_pack(table):
    dragon = enchanted(table).figure
    table.post(table.master, "copy_opponent", dragon, name="Grimwyrm", count=1, rank=3, max_vitality=8)
    table.post(table.master, "save_to_library", dragon, name="Grimwyrm", rank=3, vitality="8")
    saved = LibraryOpponent.objects.get()
    brought = bringing.bring_out(table.master, [bringing.Group(saved, 2)])
    assert list(Enchantment.objects.filter(held=1).values(*GREED)) == [GREED] * 4
    assert len(enchantments.on_the_table(panels.opponents_for(table.master))) == 1
    undo(table.master, brought)

    game = table.campaign.game
    pack = packs.write(game, {"opponents": [saved]})
    assert packs.read(pack, game).batch["opponents"][0]["traits"] == {"enchantment": GREED}
    elsewhere = packs.read(pack, GAMES["solar_blades"]).batch["opponents"][0]
    assert elsewhere["traits"] == {} and "Greed" in elsewhere["notes"]
    with pytest.raises(Refused, match="faulty “dl”"):
        packs.read(pack.replace(b'"dl": 5', b'"dl": "5"'), game)
    older = json.loads(pack)
    del older["contents"]["opponents"][0]["traits"]
    assert packs.read(json.dumps(older).encode(), game).batch["opponents"][0]["traits"] == {}

    table.post(table.master, "library_trait", saved, "enchantment", **GREED | {"dl": 7})
    assert LibraryOpponent.objects.get().traits == {"enchantment": GREED | {"dl": 7}}
