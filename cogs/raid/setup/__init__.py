"""The GM's preparation: zones, capers, and opening a raid."""
