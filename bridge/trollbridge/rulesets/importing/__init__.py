"""Turns a table, as someone typed or exported it, into a rule file."""

from .draft import TableError
from .reading import read_table
from .saving import free_id, save_table, saved_tables
from .table import ImportedTable
from .web import page_text

__all__ = ["ImportedTable", "TableError", "free_id", "page_text", "read_table", "save_table", "saved_tables"]
