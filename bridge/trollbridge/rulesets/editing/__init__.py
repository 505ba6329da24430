"""Changes house-rule files as a person would, for the console's editor."""
