"""The page of each builder step, with a module for each subject. `steps.py` uses them."""
