"""The code that runs inside each VTT, shipped as data."""
