"""A second process for heavy work, so that it never holds the event loop, and a fair queue in front of it."""
