"""Named sets, the book's files, taught drawings, caches and safe writing."""
