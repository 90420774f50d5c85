"""Settings, URLs and the `holosheet` command."""
