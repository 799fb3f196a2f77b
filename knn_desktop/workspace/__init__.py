"""What the user is working on, and what follows from it. No Qt."""
