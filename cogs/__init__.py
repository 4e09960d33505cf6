"""The cogs. The bot loads every module and package that it finds here."""
