"""The JSON API under /api/v1/. It uses the same access and operations as the pages."""
