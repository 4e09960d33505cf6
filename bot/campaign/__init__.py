"""Campaigns and their people: who is GM where, who plays whom, and who may see which roll."""
