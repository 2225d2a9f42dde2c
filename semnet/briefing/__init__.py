"""A report's main topics, each with its keywords and a sentence that stands for it."""
