"""The product with a few more addresses, which show what the server does with a request."""
