"""The story of a run, told once, in blocks that any format can set."""
