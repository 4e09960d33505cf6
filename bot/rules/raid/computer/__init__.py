"""The computer's players. Each is a function of one seat's view and its legal moves, and rolls no dice."""
