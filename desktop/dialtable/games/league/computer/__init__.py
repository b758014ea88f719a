"""Computer players for Darkseid and the heroes. They judge by their own view, with exact odds for the die."""
