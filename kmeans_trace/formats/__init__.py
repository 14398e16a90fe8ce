"""One small file for each format. A format supplies markup and escaping, and no wording."""
