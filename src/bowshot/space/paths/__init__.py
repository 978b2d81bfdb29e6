"""Cheapest paths over the squares of a region."""
