"""Ush's game at the table: the play state, the dice, and what each button does."""
