"""HeroClix on screen: its map, figures, dials and pages."""
