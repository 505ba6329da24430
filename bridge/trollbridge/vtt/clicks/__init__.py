"""The conversation with a VTT: each click is run, delivered, answered or undone here."""
