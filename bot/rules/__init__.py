"""The rules systems: one pure module or package each, with its records and who may see what in them."""
