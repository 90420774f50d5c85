"""Request bodies that Django cannot handle alone: those with no length, and those too long."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

PIECE = 2**16
MOST_DISCARDED = 64 * 2**20


def _pieces(stream: InputStream, limit: int) -> Iterator[bytes]:
    """What is left of a body. It stops as soon as it has passed `limit`."""
    size = 0
    while size <= limit and (piece := stream.read(PIECE)):
        size += len(piece)
        yield piece


def _measure(environ: WSGIEnvironment, limit: int) -> None:
    """Django reads a body with no Content-Length, such as a chunked one, as empty."""
    body = b"".join(_pieces(environ["wsgi.input"], limit))
    environ["CONTENT_LENGTH"] = str(len(body))
    if len(body) > limit:
        body = b""  # Django refuses it by its length, and no upload is taken in part
    environ["wsgi.input"] = BytesIO(body)


def reading_bodies(application: WSGIApplication, limit: int) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Only a server that sets `wsgi.input_terminated` promises that reading will end.
        if environ["REQUEST_METHOD"] != "POST" or not environ.get("wsgi.input_terminated"):
            return application(environ, start_response)
        stream = environ["wsgi.input"]
        if not environ.get("CONTENT_LENGTH"):
            _measure(environ, limit)
        response = application(environ, start_response)
        if int(environ["CONTENT_LENGTH"]) > limit:
            # A client that is cut off while it still sends never reads why it was refused.
            for _ in _pieces(stream, MOST_DISCARDED):
                pass
        return response

    return wrapped
