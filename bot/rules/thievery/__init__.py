"""Thievery: six disciplines and three abilities, on two dice that grow with skill."""
