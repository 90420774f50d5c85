"""The steps that build and advance a character."""
