"""A character in the builder: at creation, typed from paper, or in an advance."""
