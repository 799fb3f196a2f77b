from .pixel_index import PixelIndex as PixelIndex
from .table_index import TableIndex as TableIndex
