"""What Raid says. It prints what the views give it."""
