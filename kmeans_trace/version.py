"""The version, and how to cite it."""

__version__ = "1.0.0"

_TITLE = "kmeans-trace: k-means step by step"
_YEAR = 2027

CITATION = f"""\
{_TITLE} (version {__version__}) [Computer software]. {_YEAR}.

@software{{kmeans_trace,
  key     = {{kmeans-trace}},
  title   = {{{{{_TITLE}}}}},
  version = {{{__version__}}},
  year    = {{{_YEAR}}}
}}"""
