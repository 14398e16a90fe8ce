"""From lists, data frames and files to checked points.

A file goes through lines, then cells and header (or lists), then roles. examples/README.md states
the rules of each stage.
"""
