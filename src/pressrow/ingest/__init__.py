"""From files and downloads to the canonical tables.

`finding` lists the files; `formats` and `layouts` make each a sheet; a reader in `kinds/` makes that a raw table
(`raw_tables`). Then `pipeline` picks the league (`which_league`) and settles each kind against a `context`.
"""
