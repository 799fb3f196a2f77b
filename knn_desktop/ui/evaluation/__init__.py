"""The evaluation panel that all tabs share."""
