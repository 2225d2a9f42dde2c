"""The commands: each takes a request through the stages, and returns a finished result."""
