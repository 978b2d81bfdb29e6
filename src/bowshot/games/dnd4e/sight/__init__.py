"""Sight, effect and cover."""
