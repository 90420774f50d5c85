"""The elements of an OggDude data set, each turned into homebrew. `entries` takes them in turn."""
