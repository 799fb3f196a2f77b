"""The table component, which is both the Dating tab and the Your data tab."""
