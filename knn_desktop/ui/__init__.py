"""The window: tabs, panels and the job runner. No arithmetic on data."""
