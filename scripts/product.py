"""Runs an `assize` binary as a user does: offline, in a home of its own, with none of the caller's settings."""

import contextlib
import http.client
import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

PATIENCE = 600


class Fault(SystemExit):
    """Something that a user would have met as an error. It ends the script, with no traceback."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(f"failed: {fault}")


def until(look: Callable[[], Any], what: str) -> Any:
    """Waits for `look` to find something."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        require(time.monotonic() < deadline, f"waited in vain for {what}")
        time.sleep(0.1)
    return found


@dataclass(frozen=True)
class Client:
    connect: Callable[[], http.client.HTTPConnection]
    headers: dict[str, str] = field(default_factory=dict)

    def sending(self, headers: dict[str, str]) -> "Client":
        return replace(self, headers=self.headers | headers)

    def open(
        self, method: str, path: str, body: bytes | None = None
    ) -> http.client.HTTPResponse:
        """A path with no leading slash is under /api/v1."""
        connection = self.connect()
        path = path if path.startswith("/") else f"/api/v1/{path}"
        connection.request(method, path, body, self.headers)
        return connection.getresponse()

    def send(self, method: str, path: str, body: object) -> http.client.HTTPResponse:
        sender = self.sending({"content-type": "application/json"})
        return sender.open(method, path, json.dumps(body).encode())

    def read(self, path: str) -> bytes:
        return succeeded(self.open("GET", path), path)

    def get(self, path: str) -> Any:
        return json.loads(self.read(path))

    def post(self, path: str, body: object, method: str = "POST") -> Any:
        return json.loads(succeeded(self.send(method, path, body), path) or "null")

    def signed_in(self, path: str, body: object) -> "Client":
        """The person whom this request signs in."""
        response = self.send("POST", path, body)
        succeeded(response, path)
        cookies = response.headers.get_all("set-cookie", [])
        return self.sending({"cookie": "; ".join(it.split(";")[0] for it in cookies)})

    def start(self, request: object) -> str:
        """Starts a case, and gives its path."""
        return f"cases/{self.post('cases', request)['id']}"

    def when(self, case: str, status: str) -> Any:
        """The case, once it has this status."""
        ends = (status, "finished", "failed")
        until(lambda: self.get(case)["status"] in ends, f"a case that is {status}")
        now = self.get(case)
        require(now["status"] == status, f"a case is not {status}: {now}")
        return now


def succeeded(response: http.client.HTTPResponse, path: str) -> bytes:
    body = response.read()
    require(response.status < 300, f"{path} answered {response.status}: {body[:500]!r}")
    return body


@dataclass(frozen=True)
class Site:
    address: str
    operator_url: str
    pid: int = 0

    @property
    def visitor(self) -> Client:
        return Client(
            lambda: http.client.HTTPConnection(self.address, timeout=PATIENCE)
        )

    @property
    def key(self) -> str:
        return self.operator_url.rsplit("/", 1)[1]


class Home:
    """A folder that is the home, the working folder and the parent of `data`. The models are the caller's."""

    def __init__(self, binary: Path, folder: Path) -> None:
        require(binary.is_file(), f"{binary} is not a file")
        folder.mkdir(parents=True, exist_ok=True)
        self.command = [str(binary.resolve()), "--offline"]
        self.folder, self.log = folder, folder / "log"
        kept = ("PATH", "HF_HUB_CACHE", "HF_HOME", "ASSIZE_MODELS_DIR")
        cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        self.variables = {name: os.environ[name] for name in kept if name in os.environ}
        self.variables |= {
            "HOME": str(folder),
            "XDG_CACHE_HOME": str(cache),
            "ASSIZE_DATA_DIR": str(folder / "data"),
        }

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, "utf-8")

    def run(self, *args: str, status: int = 0) -> str:
        done = subprocess.run(
            [*self.command, *args],
            cwd=self.folder,
            env=self.variables,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        told = f"`assize {' '.join(args)}` ended with {done.returncode}\n{done.stderr}"
        require(done.returncode == status, told)
        return done.stdout

    def json(self, *args: str) -> Any:
        return json.loads(self.run(*args, "--json"))

    def version(self) -> str:
        return self.run("--version").split()[1]

    @contextlib.contextmanager
    def running(self, config: str, *args: str) -> Iterator[tuple[int, Any]]:
        """Gives a lasting command's process id and its first line. At the end it must stop cleanly on SIGTERM."""
        self.write("serve.toml", config)
        with (
            self.log.open("a") as errors,
            subprocess.Popen(
                [*self.command, *args, "--json", "--config", "serve.toml"],
                cwd=self.folder,
                env=self.variables,
                stdout=subprocess.PIPE,
                stderr=errors,
            ) as child,
        ):
            try:
                told = json.loads(next(iter(child.stdout or []), b"{}"))
                lack = f"`{args[0]}` did not start: {told}\n{self.log.read_text()}"
                require(told and "error_code" not in told, lack)
                yield child.pid, told
            finally:
                child.terminate()
        require(child.returncode == 0, f"`{args[0]}` ended with {child.returncode}")

    @contextlib.contextmanager
    def serving(self, config: str = "") -> Iterator[Site]:
        """Serves on a free port of loopback."""
        with self.running(config, "serve", "--listen", "127.0.0.1:0") as (pid, told):
            yield Site(told["url"].removeprefix("http://"), told["operator_url"], pid)


def app_files(visitor: Client) -> list[str]:
    """The scripts and styles that the front page names. A build without the app names none."""
    words = visitor.read("/").decode().split('"')
    return [word for word in words if word.startswith("/assets/")]
