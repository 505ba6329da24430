"""The buttons that need code. They call the engine, and the engine never calls them."""
