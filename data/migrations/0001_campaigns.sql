-- A Discord server, or a person using the bot outside one. Discord's ids never collide between the two.
CREATE TABLE servers (
    id       INTEGER PRIMARY KEY,
    personal INTEGER NOT NULL,
    -- When it removed the bot, in seconds since 1970.
    left_at  INTEGER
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
    -- Random, and renewed by every write and every undo, so that a button can tell whether it is stale.
    stamp    TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, id)
) STRICT, WITHOUT ROWID;

-- One row for each command that committed. See `Entry` in journal.py for the columns.
CREATE TABLE journal (
    position    INTEGER PRIMARY KEY,
    id          INTEGER NOT NULL UNIQUE,
    campaign    TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel     INTEGER NOT NULL,
    room        INTEGER NOT NULL,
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
    revealed    INTEGER NOT NULL,
    undone      INTEGER NOT NULL,
    faces       TEXT NOT NULL,
    words       TEXT NOT NULL,
    gm_words    TEXT NOT NULL
) STRICT;
CREATE INDEX journal_by_campaign ON journal (campaign);
CREATE INDEX journal_by_user ON journal (user, campaign);
CREATE INDEX journal_unread ON journal (campaign) WHERE unread;
CREATE INDEX journal_moves ON journal (campaign, channel) WHERE overwritten IS NOT NULL AND NOT undone;

-- Where each campaign has been played, and who has had a part in it. They spare history and erasure a scan.
CREATE TABLE rooms (
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    room     INTEGER NOT NULL,
    PRIMARY KEY (campaign, room)
) STRICT, WITHOUT ROWID;

CREATE TABLE people (
    user     TEXT NOT NULL,
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (user, campaign)
) STRICT, WITHOUT ROWID;
CREATE INDEX people_by_campaign ON people (campaign);

CREATE TRIGGER note_entry AFTER INSERT ON journal BEGIN
    INSERT OR IGNORE INTO rooms VALUES (new.campaign, new.room);
    INSERT OR IGNORE INTO people VALUES (new.user, new.campaign);
END;
CREATE TRIGGER note_gm AFTER INSERT ON gms BEGIN
    INSERT OR IGNORE INTO people VALUES (new.user, new.campaign);
END;
CREATE TRIGGER note_owner AFTER INSERT ON records
WHEN new.kind = 'character' AND json_extract(new.body, '$.owner') IS NOT NULL BEGIN
    INSERT OR IGNORE INTO people VALUES (json_extract(new.body, '$.owner'), new.campaign);
END;

-- Where a game with a board is played. It is no game record: an export holds no channels.
CREATE TABLE boards (
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    game     TEXT NOT NULL,
    channel  INTEGER NOT NULL,
    message  INTEGER,
    PRIMARY KEY (campaign, game)
) STRICT, WITHOUT ROWID;

-- The news that each person has opened. It is no game record, so reading never stands in the way of undo.
CREATE TABLE seen (
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user     TEXT NOT NULL,
    news     TEXT NOT NULL,
    PRIMARY KEY (campaign, user, news)
) STRICT, WITHOUT ROWID;

-- A person's own saved rolls, which follow them from server to server. The key is the folded name.
CREATE TABLE macros (
    user TEXT NOT NULL,
    key  TEXT NOT NULL,
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (user, key)
) STRICT, WITHOUT ROWID;

-- A checked file that is waiting for its Import button: at most one for each person.
CREATE TABLE imports (
    user     TEXT PRIMARY KEY,
    id       TEXT NOT NULL,
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    at       INTEGER NOT NULL,
    name     TEXT NOT NULL,
    rows     TEXT NOT NULL
) STRICT;

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
