"""The figures, maps and forces a player owns, and their importers."""
