"""What the shared builder draws for Ush's game, and what its fields do."""
