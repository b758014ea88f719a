"""Frames and bytes in, observations out. Nothing here knows a game or a window."""
