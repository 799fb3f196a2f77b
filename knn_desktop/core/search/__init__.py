"""Exact nearest-neighbour search over distinct points."""
