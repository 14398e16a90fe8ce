"""From text to a table of cells. reading.py has the order of the stages."""
