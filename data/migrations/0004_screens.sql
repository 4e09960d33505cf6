-- See `Campaign.is_trial` in campaigns.py.
ALTER TABLE campaigns ADD COLUMN is_trial INTEGER NOT NULL DEFAULT false;

-- See `Draft` in drafts.py.
CREATE TABLE drafts (
    user     TEXT NOT NULL,
    id       TEXT NOT NULL,
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    command  TEXT NOT NULL,
    answers  TEXT NOT NULL,
    sent     INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    UNIQUE (user, id)
) STRICT;
CREATE INDEX drafts_by_campaign ON drafts (campaign);
