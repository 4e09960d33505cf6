"""Keeping a long-lived process small."""

import ctypes
import mmap
import platform
from pathlib import Path

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8
_LARGE = 256 * 1024


def return_freed_memory() -> None:
    """glibc otherwise keeps a heap for each thread, and holds on to the largest blocks that it has ever given out."""
    if platform.libc_ver()[0] == "glibc":
        library = ctypes.CDLL(None)
        library.mallopt(_ARENA_MAX, 1)
        library.mallopt(_MMAP_THRESHOLD, _LARGE)


def trim() -> None:
    """Give back the free pages between small blocks, which glibc keeps until it is asked."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def resident_bytes(process: int) -> int:
    """Of the process with this id, or 0 where the system does not say."""
    try:
        pages = Path(f"/proc/{process}/statm").read_text().split()[1]
    except OSError:
        return 0
    return int(pages) * mmap.PAGESIZE
