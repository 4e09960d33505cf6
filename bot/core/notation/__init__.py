"""The dice language of `/roll`, in three stages.

Syntax: `parser` splits the text into rolls, `opening` and `labels` read what stands around the dice, `grammar` reads
the dice into a `draft`, and `modifiers` and `counting` give it its meaning, as the structs of `syntax`.
Result: `rolling` draws the dice and keeps every face.
Wording: `spelling` gives the canonical text and `wording` the message, with the notes of `readings`. Refusals of what
cannot be read are in `hints`.
"""
