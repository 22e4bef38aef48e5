"""Damages the files of a good run, to show that each check can fail and each case bites."""
