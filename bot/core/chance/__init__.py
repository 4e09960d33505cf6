"""The exact odds of a dice expression."""
