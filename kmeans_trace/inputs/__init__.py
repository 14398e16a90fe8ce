"""From lists, data frames and files to checked points.

A table goes through lines, cells and header, and then roles. Other text is undressed first, and
may be a list of points. examples/README.md states the rules of each stage.
"""
