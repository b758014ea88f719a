"""Dialtable referees tabletop games."""

__version__ = "0.1.0"
