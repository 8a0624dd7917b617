"""The FastAPI app: the pages, their files and the routes, behind the guard."""

import mimetypes

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from doorcard.room.refusal import Refusal
from doorcard.web import api, odds_api
from doorcard.web.guard import Guard
from doorcard.web.refusals import STATIC, bad_message, refusal_json, status_of
from doorcard.web.site import Site, Stopping


def create_app(site: Site) -> ASGIApp:
    # The Windows registry can say that these are plain text, and browsers then refuse them.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)

    app = FastAPI(openapi_url=None)
    app.state.site = site
    app.include_router(api.router)
    app.include_router(odds_api.router)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/")
    async def home_page() -> FileResponse:
        return FileResponse(STATIC / "home.html", media_type="text/html")

    @app.get("/odds")
    async def odds_page() -> FileResponse:
        return FileResponse(STATIC / "odds.html", media_type="text/html")

    @app.get("/table/{table_id}")
    async def table_page() -> FileResponse:
        return FileResponse(STATIC / "table.html", media_type="text/html")

    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> JSONResponse:
        return JSONResponse(refusal_json(refusal), status_of(refusal))

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        return await refused(request, bad_message(error.errors()))

    @app.exception_handler(400)
    async def unreadable(request: Request, _: Exception) -> JSONResponse:
        return await refused(request, Refusal("bad_message", cause="the body is not JSON"))

    @app.exception_handler(Stopping)
    async def stopping(*_: object) -> Response:
        return Response(status_code=503)

    return Guard(app, site.network)
