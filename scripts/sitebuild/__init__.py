"""Builds the static site. It uses only the standard library, so it needs no environment."""
