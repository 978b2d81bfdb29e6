"""Rifts weapon lists: spreadsheets and pasted stat blocks."""
