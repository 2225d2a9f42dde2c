"""What `build`, `compare` and `sweep` return. A result holds all that was computed."""
