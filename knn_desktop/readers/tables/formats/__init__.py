"""Each file format, as a rectangle of text."""
