"""2D Stealth: two dice and Awareness, against whoever is watching."""
