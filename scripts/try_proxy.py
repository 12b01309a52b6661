#!/usr/bin/env python3
"""Tries deploy/nginx before a binary, with the real nginx and a self-signed certificate, all on loopback.

Only the ports and paths of the configuration are changed. It needs Linux, nginx and openssl, and no model.
"""

import argparse
import contextlib
import http.client
import io
import json
import socket
import ssl
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from product import Client, Home, Site, app_files, require, until

DEPLOY = Path(__file__).resolve().parent.parent / "deploy/nginx"
NAME = "assize.example.org"
CASE = {
    "input": "The Harlow Bridge is made of steel.",
    "evidence": [],
    "depth": "quick",
}
CASES_PER_MINUTE = 3
# nginx's usual limit on a silent connection is a minute.
SILENCE = 65


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@dataclass(frozen=True)
class Proxy:
    folder: Path
    port: int
    plain_port: int

    @property
    def origin(self) -> str:
        return f"https://{NAME}:{self.port}"

    def dial(self, source: str = "127.0.0.1") -> ssl.SSLSocket:
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        plain = socket.create_connection(("127.0.0.1", self.port), 60, (source, 0))
        return trust.wrap_socket(plain, server_hostname=NAME)

    def client(self, source: str) -> Client:
        """A browser at this address of loopback."""

        def connect() -> http.client.HTTPConnection:
            connection = http.client.HTTPConnection(NAME, self.port)
            connection.sock = self.dial(source)
            return connection

        return Client(connect, {"origin": self.origin})

    def configure(self, upstream: str) -> None:
        folder = self.folder
        files = (DEPLOY / name for name in ("one-node.conf", "site.conf"))
        text = "".join(file.read_text() for file in files)
        for usual, own in {
            "127.0.0.1:8080": upstream,
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/nginx/assize": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            require(usual in text, f"the configuration no longer says `{usual}`")
            text = text.replace(usual, own)
        for kind in ("client_body", "proxy", "fastcgi", "scgi", "uwsgi"):
            text += f"{kind}_temp_path {folder}/{kind};\n"
        head = (
            f"daemon off; pid {folder}/pid; error_log {folder}/error.log; events {{}}"
        )
        (folder / "nginx.conf").write_text(f"{head}\nhttp {{\n{text}}}\n")
        certify = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
        outputs = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run(
            [*certify.split(), *outputs], cwd=folder, capture_output=True, check=True
        )

    @contextlib.contextmanager
    def running(self, upstream: str) -> Iterator[None]:
        self.configure(upstream)
        command = ["nginx", "-e", "stderr", "-p", str(self.folder), "-c", "nginx.conf"]
        with subprocess.Popen(command) as nginx:
            try:
                until(lambda: nginx.poll() or (self.folder / "pid").exists(), "nginx")
                require(nginx.poll() is None, "nginx did not start")
                yield
            finally:
                nginx.terminate()


def secure_cookie(response: http.client.HTTPResponse) -> dict[str, str]:
    cookies = response.headers.get_all("set-cookie") or []
    is_safe = all("; Secure" in it and "; HttpOnly" in it for it in cookies)
    require(cookies and is_safe, f"the cookies are {cookies}")
    return {"cookie": "; ".join(it.split(";")[0] for it in cookies)}


def try_pages(proxy: Proxy, site: Site) -> None:
    visitor = proxy.client("127.0.0.2")
    files = app_files(visitor)
    require(files and all(map(visitor.read, files)), "the web app is not served")
    plain = Site(f"127.0.0.1:{proxy.plain_port}", "").visitor.sending({"host": NAME})
    moved = plain.open("GET", f"/operator/{site.key}").getheader("location")
    require(moved == f"https://{NAME}/operator/{site.key}", f"HTTP leads to {moved}")
    print("ok: the web app, and the way from HTTP to HTTPS")

    account = {"name": "Ada", "password": "walnut ferry lantern"}
    visitor.post("accounts", account)
    ada = visitor.sending(secure_cookie(visitor.send("POST", "session", account)))
    require(ada.get("me")["person"]["name"] == "Ada", "the sign-in does not hold")
    link = site.operator_url.removeprefix(proxy.origin)
    operator = visitor.sending(secure_cookie(visitor.open("GET", link)))
    install = operator.get("install")
    require(install["operator"] and install["public_url"] == proxy.origin, f"{install}")
    foreign = ada.sending({"origin": "https://other.example"})
    require(foreign.send("POST", "cases", CASE).status == 403, "another site got in")
    print("ok: a sign-in and the operator's link, with Secure cookies")


def document(ballast: int) -> bytes:
    """A DOCX of one sentence and so many more bytes."""
    file = io.BytesIO()
    body = f"<w:body><w:p><w:r><w:t>{CASE['input']}</w:t></w:r></w:p></w:body>"
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(file, "w") as parts:
        text = f'<w:document xmlns:w="{space}">{body}</w:document>'
        parts.writestr("word/document.xml", text)
        parts.writestr("word/media/ballast", bytes(ballast))
    return file.getvalue()


def try_uploads(proxy: Proxy) -> None:
    form = {"content-type": "multipart/form-data; boundary=cut"}
    visitor = proxy.client("127.0.0.3").sending(form)
    head = b'--cut\r\ncontent-disposition: form-data; name="file"; filename="a.docx"\r\n\r\n'
    for room, status, words in ((1000, 201, b"Harlow"), (0, 413, b"20 MB")):
        body = head + document((20 << 20) - room) + b"\r\n--cut--\r\n"
        response = visitor.open("POST", "uploads", body)
        answer = response.read()
        require(response.status == status and words in answer, f"{answer[:300]!r}")
    print("ok: an upload of 20 MB is read, and a larger one is refused by Assize")


def try_limits(proxy: Proxy) -> None:
    def status(source: str, claimed: str) -> int:
        visitor = proxy.client(source).sending({"x-forwarded-for": claimed})
        return visitor.send("POST", "cases", CASE).status

    got = [status("127.0.0.4", f"192.0.2.{n}") for n in range(CASES_PER_MINUTE + 1)]
    require(got == [201] * CASES_PER_MINUTE + [429], f"one address got {got}")
    require(status("127.0.0.5", "127.0.0.4") == 201, "two addresses share a limit")
    print("ok: each address has a limit of its own, whatever address it claims")


def try_streams(proxy: Proxy) -> str:
    """Gives the path of the case."""
    visitor = proxy.client("127.0.0.6")
    case = visitor.start(CASE | {"interactive": True})
    stream = visitor.open("GET", f"{case}/events")
    # The case stays open, so these events arrive only if nothing holds them back.
    require(any(b'"paused"' in line for line in stream), "the stream has no pause")
    websocket = proxy.dial()
    websocket.sendall(
        f"GET /api/v1/{case}/socket HTTP/1.1\r\nhost: {NAME}:{proxy.port}\r\norigin: {proxy.origin}\r\n"
        "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\n"
        "sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    frames = websocket.makefile("rb")
    require(b" 101 " in frames.readline(), "the WebSocket is refused")
    time.sleep(SILENCE)
    visitor.post(f"{case}/prediction", {"verdict": "real", "confidence": "low"})
    require(b'"closed"' in stream.read(), "the stream broke off")
    require(b'"closed"' in frames.read(), "the WebSocket broke off")
    print(f"ok: events arrive at once, and both streams outlast a pause of {SILENCE} s")
    return case


def main(binary: Path, folder: Path) -> None:
    proxy = Proxy(folder, free_port(), free_port())
    config = f"""[server]
        public_url = {json.dumps(proxy.origin)}
        proxies = ["127.0.0.1"]
        cases_per_minute = {CASES_PER_MINUTE}"""
    with contextlib.ExitStack() as outer:
        with Home(binary, folder / "home").serving(config) as site:
            outer.enter_context(proxy.running(site.address))
            try_pages(proxy, site)
            try_uploads(proxy)
            try_limits(proxy)
            case = try_streams(proxy)
        # With the server down, nginx has errors to log.
        for path in (case, f"/{case}", f"/operator/{site.key}"):
            status = proxy.client("127.0.0.6").open("GET", path).status
            require(status == 502, f"a stopped server gives {status}")
    logs = "".join((folder / name).read_text() for name in ("access.log", "error.log"))
    require("GET /api/v1/cases 502" in logs, f"the requests are not logged:\n{logs}")
    for secret in (case.removeprefix("cases/"), site.key):
        require(secret not in logs, f"nginx logged a secret:\n{logs}")
    print("ok: nginx's logs hold neither the case's key nor the operator's")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    with tempfile.TemporaryDirectory() as temporary:
        main(parser.parse_args().binary, Path(temporary))
