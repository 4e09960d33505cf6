"""Telling a full disk from other faults, whichever library met it."""

import errno

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def trouble(error: BaseException | None) -> str | None:
    """What is wrong with the disk, if that lies behind this error."""
    while error is not None:
        sqlite_name = getattr(error, "sqlite_errorname", "")
        if sqlite_name == "SQLITE_FULL" or (isinstance(error, OSError) and error.errno in _NO_ROOM):
            return "the disk is full"
        # SQLite reports a spent quota, or no room for its shared memory file, as it does a broken disk.
        if sqlite_name.startswith("SQLITE_IOERR"):
            return "the disk is full or failing"
        error = error.__cause__
    return None
