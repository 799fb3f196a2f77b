"""Arrays in, arrays out: search, vote, scaling, shapes and evaluation. No Qt, no files."""
