"""The three replaceable parts of a network: its items, its links and its themes.

Each folder has the interface in its `__init__.py`, and one file for each kind.
"""
