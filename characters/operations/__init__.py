"""Everything that people do to stored data, with a module for each use case.

Views, the API, forms, jobs and maintenance call it. An operation is one transaction. It locks the
campaign if it needs it, then characters in id order, and reads them again. It refuses by raising
`BadInput`, which leaves nothing changed.
"""
