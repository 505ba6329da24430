"""From a stat block to a token's fields, in the terms of the rule set in force."""
