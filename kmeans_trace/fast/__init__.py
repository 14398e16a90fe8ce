"""The same answers for large data, sooner. You can skip this folder when you read the source."""
