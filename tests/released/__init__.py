"""What programs and stored data rely on, as each release had it."""
