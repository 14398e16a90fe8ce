"""The one error, how values are worded in it, and the checks on one argument."""
