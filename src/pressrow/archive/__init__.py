"""The site: publishing, its pages, the forecast record, and checking an edition."""
