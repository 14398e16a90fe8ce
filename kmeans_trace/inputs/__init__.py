"""From lists, data frames and files to checked points."""
