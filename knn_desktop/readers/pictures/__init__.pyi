from .archive import page_of as page_of
from .archive import picture_of as picture_of
from .characters import read_page as read_page
from .decoding import decode_grid as decode_grid
from .decoding import decode_page as decode_page
from .layout import single_grid as single_grid
