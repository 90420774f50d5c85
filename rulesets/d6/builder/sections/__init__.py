"""What each step of the builder offers, in a module for each subject."""
