from .downloading import download as download
from .locking import locked as locked
