"""From text to a table of cells. stages.py has the order of the stages."""
