"""A set of images inside saved work: the cells as bits, and the rest as JSON."""

from zipfile import ZipFile

import msgspec
import numpy as np

from knn_desktop.core.bitmaps import WORDS
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.image_set import ImageSet, Origin, labelled
from knn_desktop.readers.limits import check_bytes, check_images


class _Listing(msgspec.Struct):
    name: str
    labels: list[str]
    ids: list[str]
    origins: list[Origin]


def write_images(images: ImageSet, archive: ZipFile, member: str) -> None:
    labels = [images.classes[label] for label in images.labels.tolist()]
    listing = _Listing(images.name, labels, list(images.ids), images.origins.tolist())
    archive.writestr(f"{member}.json", msgspec.json.encode(listing))
    archive.writestr(f"{member}.bits", images.bitmaps.astype("<u8").tobytes())


def read_images_in(archive: ZipFile, member: str) -> ImageSet:
    name = archive.filename or member
    try:
        check_bytes(name, sum(entry.file_size for entry in archive.infolist()))
        listing = msgspec.json.decode(archive.read(f"{member}.json"), type=_Listing)
        check_images(name, len(listing.labels))
        bitmaps = np.frombuffer(archive.read(f"{member}.bits"), "<u8").reshape(-1, WORDS)
        if not 0 < len(bitmaps) == len(listing.labels) == len(listing.ids) == len(listing.origins):
            raise ValueError("the parts disagree")
    except DataError:
        raise
    except Exception as error:  # zipfile and its codecs raise many kinds for damage
        raise DataError(Message("{name} is damaged, so it cannot be opened.", name=name)) from error
    origins = np.array(listing.origins)
    return labelled(listing.name, bitmaps.astype(np.uint64), listing.labels, listing.ids, origins)
