"""Classify by k nearest neighbours, and see why."""

__version__ = "1.0.0"
