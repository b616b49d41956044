"""An FTS5 table for each kind of text, kept by triggers. They are plain SQL, so any program may write to the file."""

import unicodedata
from functools import cache
from typing import Any

from django.db.models import JSONField

from campaign.searchable import Searchable
from starledger.search.words import APOSTROPHES, foldings

_OURS = "SELECT name, sql FROM sqlite_master WHERE type = %s AND name GLOB 'search_*'"


def matching(source: Searchable, terms: list[str], *, in_titles: bool = False) -> tuple[str, list[Any]]:
    """A query for the `id` of each row, in any campaign, that has all the terms."""
    table = f"search_{source.slug}"
    wanted = " ".join(f'"{term}"*' for term in terms)
    return f"SELECT rowid AS id FROM {table} WHERE {table} MATCH %s", [f"title: ({wanted})" if in_titles else wanted]


def suspend(cursor: Any) -> None:
    """A migration cannot drop a column that a trigger reads. `install` fills an index again if it lost its triggers."""
    for name, _ in cursor.execute(_OURS, ["trigger"]).fetchall():
        cursor.execute(f"DROP TRIGGER {name}")


def install(cursor: Any, sources: list[Searchable]) -> None:
    wanted = {name: sql for source in sources for name, sql in _triggers(source).items()}
    if wanted == dict(cursor.execute(_OURS, ["trigger"]).fetchall()):
        return
    suspend(cursor)
    for table in _tables(cursor):
        cursor.execute(f"DROP TABLE {table}")
    for source in sources:
        cursor.execute(
            f"CREATE VIRTUAL TABLE search_{source.slug} "
            "USING fts5(title, body, columnsize=0, tokenize='unicode61 remove_diacritics 2')"
        )
        cursor.execute(f"{_insert(source, 'old')} FROM {source.model._meta.db_table} old WHERE {_only(source, 'old')}")
    for sql in wanted.values():
        cursor.execute(sql)


def forget_deleted(cursor: Any) -> None:
    """FTS5 keeps the words of deleted rows until it merges its segments."""
    for table in _tables(cursor):
        for statement in _merge(table):
            cursor.execute(statement)


def _merge(table: str) -> list[str]:
    """In SQLite 3.40 each merge adds an empty level to the index, and at 2,000 levels it counts as corrupt.

    A level takes two bytes of the structure record, row 10, so the index is built afresh half-way there.
    """
    return [
        f"INSERT INTO {table}({table}) VALUES ('optimize')",
        f"INSERT INTO {table}({table}) SELECT 'rebuild' FROM {table}_data WHERE id = 10 AND length(block) > 2000",
    ]


def _tables(cursor: Any) -> list[str]:
    return [name for name, sql in cursor.execute(_OURS, ["table"]).fetchall() if sql.startswith("CREATE VIRTUAL")]


def _triggers(source: Searchable) -> dict[str, str]:
    index, table, columns = f"search_{source.slug}", source.model._meta.db_table, source.titles + source.texts
    add, remove = f"{_insert(source, 'new')};", f"DELETE FROM {index} WHERE rowid = old.{source.key_column};"
    changed = " OR ".join(f'old."{column}" IS NOT new."{column}"' for column in columns)
    watched = ", ".join(f'"{column}"' for column in columns)
    replace = f"{remove} {add} {'; '.join(_merge(index))};" if source.is_erasable else f"{remove} {add}"
    events = {
        "insert": f"INSERT ON {table} WHEN {_only(source, 'new')} BEGIN {add}",
        "update": f"UPDATE OF {watched} ON {table} WHEN {_only(source, 'new')} AND ({changed}) BEGIN {replace}",
        "delete": f"DELETE ON {table} WHEN {_only(source, 'old')} BEGIN {remove}",
    }
    return {f"{index}_{name}": f"CREATE TRIGGER {index}_{name} AFTER {sql} END" for name, sql in events.items()}


def _only(source: Searchable, row: str) -> str:
    return f"{row}.kind = '{source.entry_kind}'" if source.entry_kind else "1"


def _insert(source: Searchable, row: str) -> str:
    title, body = (_folded(source, row, columns) for columns in (source.titles, source.texts))
    return f"INSERT INTO search_{source.slug}(rowid, title, body) SELECT {row}.{source.key_column}, {title}, {body}"


def _folded(source: Searchable, row: str, columns: tuple[str, ...]) -> str:
    """Does what `fold` does and the tokenizer does not. A text with apostrophes is indexed with and without them."""
    if not columns:
        return "''"
    text = " || ' ' || ".join(_text(source, row, column) for column in columns)
    for apostrophe in APOSTROPHES[1:]:
        text = f"replace({text}, '{apostrophe}', '''')"
    letters, plain = _replacements()
    return (
        f"(WITH RECURSIVE step(n, t) AS (SELECT 0, {text} UNION ALL "
        f"SELECT n + 1, replace(t, substr('{letters}', n + 1, 1), rtrim(substr('{plain}', 3 * n + 1, 3))) FROM step "
        f"WHERE n < {len(letters)} AND length(t) < length(CAST(t AS BLOB)) AND t GLOB '*[{_ranges(letters)}]*') "
        "SELECT iif(instr(t, ''''), t || ' ' || replace(t, '''', ''), t) FROM step ORDER BY n DESC LIMIT 1)"
    )


def _text(source: Searchable, row: str, column: str) -> str:
    if isinstance(source.model._meta.get_field(column), JSONField):
        return f"""ifnull((SELECT group_concat(atom, ' ') FROM json_tree({row}."{column}") WHERE type = 'text'), '')"""
    return f'{row}."{column}"'


@cache
def _replacements() -> tuple[str, str]:
    """The letters that the tokenizer leaves unfolded, and what each becomes, padded to three characters."""
    left = {
        letter: plain
        for letter, plain in foldings().items()
        if plain != letter.lower() and "'" not in plain and not unicodedata.normalize("NFD", letter)[0].isascii()
    }
    return "".join(left), "".join(plain.ljust(3) for plain in left.values())


def _ranges(letters: str) -> str:
    """Such as "a-cx-x" for "abcx", which GLOB reads faster."""
    codes = set(map(ord, letters))
    firsts, lasts = (sorted(code for code in codes if code + step not in codes) for step in (-1, 1))
    return "".join(f"{chr(first)}-{chr(last)}" for first, last in zip(firsts, lasts, strict=True))
