"""What the sheet shows: a dataclass for each tab and for a roll. Nothing here changes state."""
