"""Template tags and filters, by job. `config.settings` gives every template all but `folds`."""
