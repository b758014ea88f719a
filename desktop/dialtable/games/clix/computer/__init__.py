"""Computer players. They see the position and the request, and never a die that has not been rolled."""
