"""The GM's answers, rulings and last word."""

WORD_SENT = "The GM has sent word to somebody. It may be you."
"""The one public notice for every answer and result, so that it shows neither whose it is nor what."""
