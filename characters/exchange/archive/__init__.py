"""A whole campaign as one file. `characters.operations.archives` stores one."""
