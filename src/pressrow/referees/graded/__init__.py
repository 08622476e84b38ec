"""Wrong calls, from Last Two Minute reviews, and who gained from them."""
