"""Work on a whole installation, for the `holosheet` command: backups, upgrades and the demo."""
