"""Everything that writes.

An operation is one transaction. It locks the campaign if it needs it, then characters in id
order, and reads them again. It refuses by raising `BadInput`, which leaves nothing changed.
"""
