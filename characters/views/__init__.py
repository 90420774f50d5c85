"""Pages, by subject. A view reads: access, form, operation, response."""
