"""One campaign's clicks: the queue, permissions, the journal, open questions and undo."""
