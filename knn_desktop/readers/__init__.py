"""Files in, tables and bitmaps out."""
