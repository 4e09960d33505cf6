-- See `Entry` in journal.py. Entries from before this keep their stored text, and their undo data as it was.
ALTER TABLE journal ADD COLUMN fact TEXT NOT NULL DEFAULT '';
ALTER TABLE journal ADD COLUMN game TEXT;
ALTER TABLE journal ADD COLUMN press TEXT;
ALTER TABLE journal ADD COLUMN leaves_open TEXT;
ALTER TABLE journal ADD COLUMN follows INTEGER;
ALTER TABLE journal ADD COLUMN told TEXT NOT NULL DEFAULT '';

CREATE INDEX journal_by_game ON journal (game) WHERE game IS NOT NULL;
CREATE INDEX journal_followers ON journal (follows) WHERE follows IS NOT NULL;
