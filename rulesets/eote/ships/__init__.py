"""Ships as builds: their numbers, rules and builder steps. Play, print and the table use them."""
