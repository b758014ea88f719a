"""The computer players: quick rules of thumb, with no search of the dice."""
