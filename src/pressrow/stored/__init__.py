"""What opens the folders, reports and editions that earlier releases stored."""
