"""Running a test, and what it found."""
