"""Pages, by subject. A view reads: access, form, operation, response. Only `urls` uses them.

No subject's module imports another's. What they share is in presenters and forms, or in one of
three modules that hold no view: `replies`, `visitors` and `proposals`.
"""
