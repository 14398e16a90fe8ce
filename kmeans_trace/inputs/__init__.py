"""From lists, data frames and files to checked points. examples/README.md states the rules."""
