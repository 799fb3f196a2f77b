"""The one error that a bad file raises."""

from knn_desktop.messages import UserError


class DataError(UserError):
    """Its text names the file, and the line where there is one."""
