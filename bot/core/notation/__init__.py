"""The dice language of `/roll`, in stages: text, syntax, result, wording."""
