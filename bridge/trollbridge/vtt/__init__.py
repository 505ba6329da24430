"""What every VTT shares: the messages, the Adapter, profiles, records, operations and cards."""
