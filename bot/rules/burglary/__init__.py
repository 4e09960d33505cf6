"""Burglary: case the site, hand in a plan, and let the GM roll one die."""
