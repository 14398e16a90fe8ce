"""Pictures as scenes, which SVG and LaTeX both draw."""
