from campaign.live.asgi_types import App, Receive, Scope, Send


class HttpsUnlessStated:
    """For a public address on https. A proxy that does not name the scheme would be redirected for ever."""

    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        proxied = b"x-forwarded-for" in headers or (scope["client"] or [""])[0] == "127.0.0.1"
        if proxied and headers.get(b"x-forwarded-proto") != b"http":
            scope["scheme"] = "https"
        await self.app(scope, receive, send)
