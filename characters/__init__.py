"""The Django app: what people did."""
