"""Ships and vehicles, from pasted stat blocks and from Foundry.

`fields` finds a block's labels, and `figures` reads their values. `block` says what each span
means, and `design` makes a custom ship of the result. `pages` tells ships from people.
"""
