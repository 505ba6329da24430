"""The shipped rule sets, and the GM's own: loading, extending, checking and importing."""

from .library import Library
from .reports import FileReport

__all__ = ["FileReport", "Library"]
