"""Saved work: encounters, rosters and pictures, in one SQLite file."""
