"""Request bodies as the real server receives them."""

import json
from contextlib import closing
from http.client import HTTPConnection

from tests.installation.running import PATIENCE

MB = 2**20


def in_chunks(body, size):
    """Given an iterator, http.client sends no Content-Length and chunks the body."""
    return (body[start : start + size] for start in range(0, len(body), size))


def test_a_chunked_body_is_read_up_to_the_limit(laptop):
    seeded = laptop.seed()
    headers = {"Authorization": f"Bearer {seeded['gm']}", "Content-Type": "application/json"}
    sheet = f"characters/{seeded['characters'][0]}"
    award = json.dumps({"amounts": {"cp": 2}, "reason": "Zoë"}, ensure_ascii=False).encode()

    with laptop.serving() as server:

        def send(body):
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
                connection.request("POST", f"/api/v1/{sheet}/awards", body, headers)
                reply = connection.getresponse()
                return reply.status, json.loads(reply.read())

        status, entry = send(in_chunks(award, 3))
        assert (status, entry["amounts"], entry["reason"]) == (200, {"cp": 2}, "Zoë")
        assert send(in_chunks(award.rjust(10 * MB), MB))[0] == 200
        for size in (10 * MB + 1, 40 * MB):
            for body in (award.ljust(size), in_chunks(award.ljust(size), MB)):
                assert send(body) == (413, {"error": "The body is over the limit of 10 MB."})
        assert server.api(seeded["gm"], sheet).json()["balances"]["cp"] == 5 + 2 + 2
