"""The kmeans-trace command."""
