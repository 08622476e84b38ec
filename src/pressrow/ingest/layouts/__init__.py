"""One small reader for each layout of file that people have."""
