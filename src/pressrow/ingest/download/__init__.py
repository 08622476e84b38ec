"""Real NBA data, from pinned files and live feeds. The only code that uses the network for data."""
