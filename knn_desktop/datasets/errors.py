"""The one error that bad input raises."""


class DataError(Exception):
    """Its text is one line for the user: which file, what is wrong, and what to do."""
