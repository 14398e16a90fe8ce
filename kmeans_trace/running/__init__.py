"""What stands around the loop: scaling, the starts, and the record of a whole run."""
