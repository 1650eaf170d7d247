"""People's ratings as files: other services' exports and plain spreadsheets in, Tastebud's and Letterboxd's CSV out."""

from bot.sources.exports.limits import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES, check_size
from bot.sources.exports.reading import read_export
from bot.sources.exports.records import AmbiguousScale, Export, Kind, Record, Skipped
from bot.sources.exports.writing import write_export, write_leftovers, write_letterboxd

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "AmbiguousScale",
    "Export",
    "Kind",
    "Record",
    "Skipped",
    "check_size",
    "read_export",
    "write_export",
    "write_leftovers",
    "write_letterboxd",
]
