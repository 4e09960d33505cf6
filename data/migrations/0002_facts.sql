-- See `Entry` in journal.py. Entries from before this keep their stored text, and their undo data as it was.
ALTER TABLE journal ADD COLUMN fact TEXT NOT NULL DEFAULT '';
ALTER TABLE journal ADD COLUMN game TEXT;
ALTER TABLE journal ADD COLUMN press TEXT;
ALTER TABLE journal ADD COLUMN leaves_open TEXT;
ALTER TABLE journal ADD COLUMN follows INTEGER;
ALTER TABLE journal ADD COLUMN told TEXT NOT NULL DEFAULT '';

CREATE INDEX journal_by_game ON journal (game) WHERE game IS NOT NULL;
CREATE INDEX journal_followers ON journal (follows) WHERE follows IS NOT NULL;

-- The name of someone who was made a GM or given a character, until the journal has one for them.
CREATE TABLE names (
    user     TEXT NOT NULL,
    campaign TEXT NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (user, campaign),
    FOREIGN KEY (user, campaign) REFERENCES people ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Boards that have been replaced but could not be deleted. Each is tried again when its game is next drawn.
CREATE TABLE old_boards (
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    game     TEXT NOT NULL,
    channel  INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    PRIMARY KEY (campaign, game, message)
) STRICT, WITHOUT ROWID;

-- People whose erasure has begun. It takes many transactions, and is resumed if a restart cuts it short.
CREATE TABLE erasures (
    user TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;
