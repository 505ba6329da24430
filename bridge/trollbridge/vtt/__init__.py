"""What every VTT shares. A third VTT imports `adapter`, `plain`, `standin` and `protocol`."""
