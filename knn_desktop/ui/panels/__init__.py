"""Views of a tab's state that several tabs share."""
