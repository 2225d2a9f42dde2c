"""What a user asked for, and what was read for it: the start of every command."""
