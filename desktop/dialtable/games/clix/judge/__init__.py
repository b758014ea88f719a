"""Settles a rules question: a situation in, a ruling with its reasons out."""
