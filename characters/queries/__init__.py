"""Reading what is stored. Any layer above `access` may use it, and nothing here writes."""
