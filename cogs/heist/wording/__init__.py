"""What a heist says. It prints what the views give it."""
