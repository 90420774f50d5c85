"""Subcommands of `holosheet`. Each has `add_arguments(parser)` and `run(arguments)`."""
