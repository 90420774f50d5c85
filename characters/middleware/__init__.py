"""What every request passes through. `config.settings` gives the order."""
