"""Results as words, CSV and HTML."""
