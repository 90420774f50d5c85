"""Sheets on paper. Only `stored` needs Django, so that `holosheet pdf` runs without a database."""
