"""Scenarios, in which the players face a menace that sits in the last seat and takes no turn."""
