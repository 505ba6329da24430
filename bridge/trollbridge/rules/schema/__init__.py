"""The shape of a rule set. Rule files are read into these models; nothing here plays."""
