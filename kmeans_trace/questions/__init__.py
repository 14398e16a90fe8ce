"""What is asked after a run: how good it is, where a new point goes, and which k to take."""
