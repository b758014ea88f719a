"""Reads card English into a script. `english` evens out spellings, and `sentences` is the way in."""
