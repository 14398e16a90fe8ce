"""Making exercises, and marking the work on them."""
