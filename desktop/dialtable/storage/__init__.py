"""Saved games, settings and where they live."""
