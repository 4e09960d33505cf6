"""Looking behind the bot, at what is in the file."""

import sqlite3
from contextlib import closing

from bot.core.records import Records


def query(database, sql, *parameters):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql, parameters).fetchall()


def rows(table):
    """Every game record in the file."""
    return query(table.database, "SELECT kind, id, version, body FROM records ORDER BY kind, id, campaign")


def campaign_rows(table, name):
    sql = "SELECT kind, records.id, version, body FROM records JOIN campaigns c ON c.id = campaign WHERE name = ?"
    return sorted(query(table.database, sql, name))


def records_of(table):
    return Records(table.bot.table.kinds, query(table.database, "SELECT kind, id, version, body, stamp FROM records"))
