"""Reconciles what the hardware saw with what the game expects."""
