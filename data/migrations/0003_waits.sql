-- See `Entry` in journal.py.
ALTER TABLE journal ADD COLUMN held INTEGER NOT NULL DEFAULT false;
