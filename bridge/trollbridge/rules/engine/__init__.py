"""What carries rules out: effects, triggers, attacks, damage, counters, modifiers and conditions."""
