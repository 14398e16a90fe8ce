"""Choosing k: many runs, and the table that compares them."""
