-- In a quiet game the board also tells the story, from this position in the journal on.
ALTER TABLE boards ADD COLUMN since INTEGER;

-- Where each of a campaign's days begins in the journal. The calendar keeps it true, through undo and import too.
CREATE TABLE days (
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    day      INTEGER NOT NULL,
    -- The position of the campaign's last entry before that day, or 0.
    follows  INTEGER NOT NULL,
    PRIMARY KEY (campaign, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX days_by_position ON days (campaign, follows);

-- The days that have passed already. Release 0.1.0 kept the new calendar in its undo data, and no text.
INSERT OR REPLACE INTO days
SELECT campaign, day, (
    SELECT coalesce(max(position), 0) FROM journal WHERE campaign = dawn.campaign AND position < dawn.position
) FROM (
    SELECT campaign, position, CASE
        WHEN text GLOB '### Day [0-9]*' THEN CAST(substr(text, 9) AS INTEGER)
        WHEN json_extract(overwritten, '$[0][0]') = 'calendar'
        THEN json_extract(json_extract(overwritten, '$[0][3][1]'), '$.day')
    END AS day
    FROM journal WHERE command IN ('campaign day', 'thievery dawn') AND NOT undone
) AS dawn
WHERE day IS NOT NULL ORDER BY position;
-- A present day that no entry began was imported, and so is the first, or else its GM has been erased.
INSERT OR IGNORE INTO days
SELECT campaign, json_extract(body, '$.day'), 0 FROM records
WHERE kind = 'calendar' AND NOT EXISTS (SELECT 1 FROM days WHERE days.campaign = records.campaign);
INSERT OR IGNORE INTO days
SELECT campaign, json_extract(body, '$.day'), (
    SELECT coalesce(max(position), 0) FROM journal WHERE campaign = records.campaign
) FROM records WHERE kind = 'calendar';
INSERT OR IGNORE INTO days
SELECT campaign, min(day) - 1, 0 FROM days GROUP BY campaign HAVING min(day) > 2 AND min(follows) > 0;

CREATE TRIGGER calendar_added AFTER INSERT ON records WHEN new.kind = 'calendar' BEGIN
    DELETE FROM days WHERE campaign = new.campaign AND day > json_extract(new.body, '$.day');
    INSERT INTO days
    SELECT new.campaign, json_extract(new.body, '$.day'), (
        SELECT coalesce(max(position), 0) FROM journal WHERE campaign = new.campaign
    ) WHERE NOT EXISTS (SELECT 1 FROM days WHERE campaign = new.campaign AND day = json_extract(new.body, '$.day'));
END;
CREATE TRIGGER calendar_removed AFTER DELETE ON records WHEN old.kind = 'calendar' BEGIN
    DELETE FROM days WHERE campaign = old.campaign;
END;

-- The part of the journal that each person's latest recap covered: the positions after `since`, up to `until`.
CREATE TABLE recaps (
    campaign TEXT NOT NULL,
    user     TEXT NOT NULL,
    since    INTEGER NOT NULL,
    until    INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    PRIMARY KEY (campaign, user),
    FOREIGN KEY (user, campaign) REFERENCES people ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX recaps_by_since ON recaps (campaign, since);
CREATE INDEX recaps_by_until ON recaps (campaign, until);

-- A position can be used again once it is free, so whatever points at a deleted entry moves to the one before.
CREATE TRIGGER entry_removed AFTER DELETE ON journal BEGIN
    UPDATE days SET follows = (
        SELECT coalesce(max(position), 0) FROM journal WHERE campaign = old.campaign AND position < old.position
    ) WHERE campaign = old.campaign AND follows = old.position;
    UPDATE recaps SET since = (
        SELECT coalesce(max(position), 0) FROM journal WHERE campaign = old.campaign AND position < old.position
    ) WHERE campaign = old.campaign AND since = old.position;
    UPDATE recaps SET until = (
        SELECT coalesce(max(position), 0) FROM journal WHERE campaign = old.campaign AND position < old.position
    ) WHERE campaign = old.campaign AND until = old.position;
END;

-- The channel that gets a copy of a campaign's public results.
CREATE TABLE logs (
    campaign TEXT PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    channel  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
-- See `Timer` in waits.py.
CREATE TABLE waits (
    campaign    TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    subject     TEXT NOT NULL,
    key         TEXT NOT NULL,
    feature     TEXT NOT NULL,
    user        TEXT NOT NULL,
    channel     INTEGER NOT NULL,
    room        INTEGER NOT NULL,
    since       INTEGER NOT NULL,
    has_default INTEGER NOT NULL,
    blocked     INTEGER NOT NULL,
    remind      INTEGER,
    due         INTEGER,
    idle        INTEGER NOT NULL,
    paused      INTEGER NOT NULL,
    nudged      INTEGER NOT NULL,
    -- When the clock must next look at it, if ever.
    wake        INTEGER AS (iif(blocked OR paused, NULL, coalesce(remind, iif(has_default, due, NULL)))),
    PRIMARY KEY (campaign, subject, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX waits_by_time ON waits (wake) WHERE wake IS NOT NULL;

-- See `Entry.named` in journal.py.
ALTER TABLE journal ADD COLUMN named TEXT NOT NULL DEFAULT '';

-- See `Entry.part_of` in journal.py.
ALTER TABLE journal ADD COLUMN part_of INTEGER;
CREATE INDEX journal_by_whole ON journal (part_of) WHERE part_of IS NOT NULL;
