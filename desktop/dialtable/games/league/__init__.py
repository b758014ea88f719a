"""The Justice League Strategy Game: two to four heroes against Darkseid."""
