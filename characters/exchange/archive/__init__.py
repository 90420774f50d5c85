"""A whole campaign as one file: its format, and writing, reading and checking it.

Importing one is `characters.jobs.archive_import`.
"""
