"""The GM's answers, rulings and last word."""
