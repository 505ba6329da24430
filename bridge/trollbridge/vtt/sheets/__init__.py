"""A token as its VTT holds it: profiles, reading, writing and the record."""
