"""The West End Games D6 rules, with three Force systems."""
