"""The version, and how to cite it."""

__version__ = "1.3.1"

_TITLE = "kmeans-trace: k-means step by step"
_AUTHOR = "The kmeans-trace contributors"
_YEAR = 2027

CITATION = f"""\
{_AUTHOR}. ({_YEAR}). {_TITLE} (Version {__version__}) [Computer software].

@misc{{kmeans_trace,
  author       = {{{{{_AUTHOR}}}}},
  title        = {{{{{_TITLE}}}}},
  year         = {{{_YEAR}}},
  howpublished = {{Computer software}},
  note         = {{Version {__version__}}}
}}"""
