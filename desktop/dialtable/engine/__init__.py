"""What every game shares: requests, answers, the match, its log and undo."""
