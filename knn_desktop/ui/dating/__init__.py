"""The Dating tab."""
