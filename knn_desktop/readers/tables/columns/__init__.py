"""What each column is for, and its values as the engine takes them."""
