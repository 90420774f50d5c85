"""A whole campaign as one file. `characters.jobs.archive_import` stores one."""
