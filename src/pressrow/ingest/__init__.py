"""From files and downloads to the canonical tables.

`loading` runs the steps. `finding` lists the files; `formats` and `layouts` make each a sheet; a reader in `kinds/`
makes that a raw table (`raw_tables`); `which_league` picks the league; and each kind is settled against a `context`.
"""
