"""The Justice League Strategy Game in the window."""
