"""The web server behind `holosheet serve`, which is the only code that may use it.

Granian speaks ASGI to `gateway.py`, which does all the waiting for clients in an event loop and
gives whole requests to the WSGI application on four threads.
"""
