"""Turns a table, as someone typed or exported it, into a rule file."""

from .draft import TableError
from .reading import read_table
from .saving import free_id, save_table
from .table import ImportedTable

__all__ = ["ImportedTable", "TableError", "free_id", "read_table", "save_table"]
