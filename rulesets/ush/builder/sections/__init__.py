"""The page of each builder step, a module for each subject. `builder/steps.py` uses them."""
