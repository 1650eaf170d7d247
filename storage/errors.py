class StorageError(Exception):
    """The database cannot be used as it is. The message says why."""


class Unavailable(StorageError):
    """It is locked, full or out of reach. Nothing was stored, and a later try may work."""
