"""Keeping a server small under glibc, which would hold on to all that any thread ever needed for a moment."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Before any thread starts."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def release_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
