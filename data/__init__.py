"""The SQLite store. All SQL is here, and no rules are."""
