"""The workbench: a study in the browser. It shows and edits what the pipeline makes.

A request passes the guard of `server`, and its route (`routes`) hands it to the `workbench`, which
holds the open `session`. An edit (`edits`) turns one step of the `history`, with its `settings`,
into the next; the step is built into a `snapshot`, and kept in the study's folder. The page is in
`static/`.
"""
