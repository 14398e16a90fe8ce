"""Marking a student's work. examples/README.md states the rules."""
