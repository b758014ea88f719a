"""The computer opponent and the Hint button."""
