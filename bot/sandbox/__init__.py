"""An offline Discord with the real bot on it, behind `footpad demo` and the tests. Only this package uses simcord."""
