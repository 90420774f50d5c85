"""Files in and out: archives, character files, PDFs, CSV and pictures.

Operations and the layers above them may use it. Nothing here writes rows.
"""
