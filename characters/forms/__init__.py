"""Forms, by subject: they read and check what a page sends, and never save it. Views use them."""
