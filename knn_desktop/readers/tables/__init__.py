"""Other people's tables: their formats, layout, cells and columns."""
