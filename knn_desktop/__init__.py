"""Predict by k nearest neighbours, and see why."""

__version__ = "2.0.0"
