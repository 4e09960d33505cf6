"""A GM's request for a roll from several players: what is stored, how it is rolled, and who sees what."""
