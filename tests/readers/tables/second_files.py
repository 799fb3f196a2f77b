from functools import partial

from knn_desktop.readers import tables
from knn_desktop.readers.tables.features import GUESS


def read_rows(table_set, path, options=GUESS):
    return tables.read_rows(table_set, partial(tables.read_table, path), options)
