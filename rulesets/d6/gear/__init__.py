"""D6's part of the shared gear. It uses `play` and `attacks`, and neither uses it."""
