"""What a character may have, what it costs and what it adds up to. The builder and play use it."""
