"""The window. It shows the workspace and sends changes to it, and owns no state."""
