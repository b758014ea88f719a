"""Physical dice in the window: their part in a game, and the wizard that sets them up."""
