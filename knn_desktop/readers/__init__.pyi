from .encoding import guess_encoding as guess_encoding
