import hashlib
import threading

from django.db import connection
from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from config.urls import handler400, handler500  # noqa: F401
from config.urls import urlpatterns as product

MB = 2**20
seen = {"bodies": [], "closed": [], "held": 0}
go_on = threading.Event()


@csrf_exempt
def take(request):
    content = request.FILES["file"].read() if request.FILES else request.body
    seen["bodies"].append(len(content))
    return HttpResponse(hashlib.sha256(content).hexdigest())


def pieces(megabytes, fails):
    thread = threading.current_thread()
    try:
        for _ in range(megabytes):
            yield b"x" * MB
        if fails:
            raise RuntimeError("The stream failed.")
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        seen["closed"].append(thread is threading.current_thread())


def stream(request, megabytes):
    return StreamingHttpResponse(pieces(megabytes, "fails" in request.GET))


def in_two_halves(request):
    def halves():
        yield b"first"
        go_on.wait()
        yield b"second"

    return StreamingHttpResponse(halves())


@csrf_exempt
def hold(request):
    seen["held"] += 1
    go_on.wait()
    return HttpResponse()


def release(request):
    go_on.set()
    go_on.clear()
    return HttpResponse()


def sql(request):
    with connection.cursor() as cursor:
        cursor.execute(request.GET["run"])
    return HttpResponse()


urlpatterns = [
    path("take", take),
    path("stream/<int:megabytes>", stream),
    path("whole/<int:megabytes>", lambda request, megabytes: HttpResponse(b"x" * megabytes * MB)),
    path("halves", in_two_halves),
    path("hold", hold),
    path("release", release),
    path("sql", sql),
    path("seen", lambda request: JsonResponse(seen)),
    *product,
]
