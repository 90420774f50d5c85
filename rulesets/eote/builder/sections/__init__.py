"""The page of each builder step, by subject. The step table in steps.py uses them."""
