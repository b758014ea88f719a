"""Marvel Super Dice: the rules, the forty powers and the computer players."""
