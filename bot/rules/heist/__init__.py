"""The Fate heist: `moves` says what is legal, `engine` applies one move, and `match` offers both to the driver."""
