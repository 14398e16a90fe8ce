"""Checking a student's working against a run."""
