"""A module for each kind of table: readers, which see one file, and `settle`, which sees every file's rows."""
