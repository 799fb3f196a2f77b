"""Other people's tables: reading them, guessing their columns, and writing results."""
