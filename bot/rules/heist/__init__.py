"""The Fate heist, as a state machine: `moves` lists what is legal, and `engine` applies one move."""
