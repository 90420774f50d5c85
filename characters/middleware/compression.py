"""Compressing replies, where that makes them smaller and no later."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

LEFT_ALONE = (
    "application/gzip",
    "application/pdf",
    "application/zip",
    "application/x-ndjson",  # lines of progress, which gzip would hold back
    "image/jpeg",
)


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") in LEFT_ALONE:
            return response
        return super().process_response(request, response)
