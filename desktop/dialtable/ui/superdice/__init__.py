"""Super Dice in the window."""
