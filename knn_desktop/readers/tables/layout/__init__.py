"""Which lines are the header, the data, and neither."""
