"""GIN indexes on an expression, which PostgreSQL keeps by itself. They need no extension and no particular locale."""

import string
from functools import cache
from hashlib import sha256
from typing import Any

from django.db.models import JSONField

from campaign.searchable import Searchable
from starledger.search.words import APOSTROPHES, LONGEST, SEPARATORS, foldings

INSTALL_LOCK = 0x57A1_5EA2


def matching(source: Searchable, terms: list[str], *, in_titles: bool = False) -> tuple[str, list[Any]]:
    """A query for the `id` of each row, in any campaign, that has all the terms."""
    words = _words(source, source.titles if in_titles else source.titles + source.texts)
    # OFFSET keeps an outer ORDER BY and LIMIT from tempting the planner to read the table in order.
    rows = f"SELECT {source.key_column} AS id FROM {source.model._meta.db_table}"
    sql = f"{rows} WHERE {_only(source)} AND {words} @@ %s::tsquery OFFSET 0"
    return sql, [" & ".join(f"'{term}':*" for term in terms)]


def suspend(cursor: Any) -> None:
    """Indexes follow a migration by themselves."""


def forget_deleted(cursor: Any) -> None:
    """Autovacuum clears an index together with its table."""


def install(cursor: Any, sources: list[Searchable]) -> None:
    """Names end in a digest of the definition, so whatever has changed is made again."""
    wanted = {}
    for source in sources:
        for columns in filter(None, {source.titles, source.titles + source.texts}):
            table, words = source.model._meta.db_table, _words(source, columns)
            sql = f"ON {table} USING gin ({words}) WITH (fastupdate = off) WHERE {_only(source)}"
            wanted[f"search_{source.slug}_{_digest(sql)}"] = sql
    # Servers that share a database may start together.
    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [INSTALL_LOCK])
    cursor.execute("SELECT indexname FROM pg_indexes WHERE schemaname = current_schema() AND indexname ~ '^search_'")
    present = {name for (name,) in cursor.fetchall()}
    for name in present - wanted.keys():
        cursor.execute(f"DROP INDEX {name}")
    for name in wanted.keys() - present:
        cursor.execute("CREATE OR REPLACE FUNCTION {}{}".format(*_function()))
        cursor.execute(f"CREATE INDEX {name} {wanted[name]}")


def _digest(sql: str) -> str:
    return sha256(sql.encode()).hexdigest()[:8]


def _only(source: Searchable) -> str:
    return f"kind = '{source.entry_kind}'" if source.entry_kind else "true"


def _words(source: Searchable, columns: tuple[str, ...]) -> str:
    texts = (
        rf"""replace("{column}"::text, '\n', ' ')"""
        if isinstance(source.model._meta.get_field(column), JSONField)
        else f'"{column}"'
        for column in columns
    )
    return "{}({})".format(_function()[0], " || ' ' || ".join(texts))


@cache
def _function() -> tuple[str, str]:
    """The name and definition of `fold` in SQL. Its cost tells the planner to use the index instead of calling it."""
    # `translate` reads its list from the start for each character, and drops those that have no counterpart.
    single = {letter: letter for letter in " " + string.ascii_lowercase + string.digits + ".,\n"}
    single |= dict.fromkeys(APOSTROPHES, "'") | {old: new for old, new in foldings().items() if len(new) == 1}
    dropped = "".join(old for old, new in foldings().items() if not new)
    longer = " ".join(f"t := replace(t, $q${old}$q$, $q${new}$q$);" for old, new in foldings().items() if len(new) > 1)
    definition = rf"""(source text) RETURNS tsvector LANGUAGE plpgsql IMMUTABLE COST 100000 AS $body$
        DECLARE t text := replace(lower(left(source, 200000) COLLATE "C"), '`', '''');
        BEGIN
            IF octet_length(t) > length(t) THEN
                t := translate(t, $q${"".join(single)}{dropped}$q$, $q${"".join(single.values())}$q$);
                {longer}
            END IF;
            IF strpos(t, '''') > 0 THEN t := replace(t, '''', ' ') || ' ' || replace(t, '''', ''); END IF;
            t := regexp_replace(t, '[{SEPARATORS}]+', ' ', 'g');
            RETURN array_to_tsvector(array_remove(string_to_array(t, ' ')::varchar({LONGEST})[]::text[], ''));
        END $body$"""
    return f"search_words_{_digest(definition)}", definition
