-- A Discord server, or a person using the bot outside one. Discord's ids never collide between the two.
CREATE TABLE servers (
    id       INTEGER PRIMARY KEY,
    personal INTEGER NOT NULL
) STRICT;

CREATE TABLE campaigns (
    id         TEXT PRIMARY KEY,
    server     INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name       TEXT NOT NULL,
    is_default INTEGER NOT NULL,
    -- Where it was started. Null until it has had a GM.
    channel    INTEGER
) STRICT;
CREATE INDEX campaigns_by_server ON campaigns (server);
CREATE UNIQUE INDEX one_default_campaign ON campaigns (server) WHERE is_default;

CREATE TABLE gms (
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user     TEXT NOT NULL,
    PRIMARY KEY (campaign, user)
) STRICT, WITHOUT ROWID;

-- A place is a thread, a channel or a category.
CREATE TABLE bindings (
    server   INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (server, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX bindings_by_campaign ON bindings (campaign);

CREATE TABLE records (
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    id       TEXT NOT NULL,
    version  INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, id)
) STRICT, WITHOUT ROWID;

-- One row for each command that committed. See `Entry` in journal.py for the columns.
CREATE TABLE journal (
    position    INTEGER PRIMARY KEY,
    id          INTEGER NOT NULL UNIQUE,
    campaign    TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel     INTEGER NOT NULL,
    user        TEXT NOT NULL,
    user_name   TEXT NOT NULL,
    at          INTEGER NOT NULL,
    command     TEXT NOT NULL,
    overwritten TEXT,
    visibility  TEXT,
    text        TEXT NOT NULL,
    secret      TEXT NOT NULL,
    tone        TEXT NOT NULL,
    again       TEXT NOT NULL,
    unread      INTEGER NOT NULL,
    revealed    INTEGER NOT NULL
) STRICT;
CREATE INDEX journal_by_campaign ON journal (campaign);
CREATE INDEX journal_unread ON journal (campaign) WHERE unread;

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
