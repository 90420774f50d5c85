"""Files in and out: archives, character files, PDFs, CSV and pictures. Nothing here writes rows."""
