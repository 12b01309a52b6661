"""A throwaway install for bench_load.py, and what Linux tells of its processes."""

import json
import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from load_cases import Client, Json

# Every limit that would turn the benchmark away is lifted.
CONFIG = """
[server]
cases_per_minute = 100000

[accounts]
new_per_address = 100000

[cases]
slots = {at_once}
queue = 10000
per_address = 10000
visitors.library = true

[providers.fixed]
base_url = "{model}"
model = "fixed"
context_tokens = 128000
max_concurrent = 1000
"""


@dataclass
class Process:
    """A process of this machine."""

    pid: int

    def read(self, name: str) -> str:
        """One of its files in /proc."""
        return Path(f"/proc/{self.pid}/{name}").read_text()

    def status(self, name: str) -> int:
        """A number of its status."""
        return int(self.read("status").split(f"{name}:")[1].split()[0])

    def held(self) -> tuple[float, int, int]:
        """Its resident megabytes, threads and open files."""
        files = len(os.listdir(f"/proc/{self.pid}/fd"))
        return self.status("VmRSS") * 1024 / 1e6, self.status("Threads"), files

    def seconds(self) -> float:
        """The processor time that it has used, with that of the children that it has waited for."""
        ticks = self.read("stat").rpartition(")")[2].split()[11:15]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


class Install:
    """Runs a binary offline, with no setting or key of the caller's but the model cache."""

    def __init__(self, binary: Path, folder: Path, stack: ExitStack) -> None:
        self.binary, self.folder, self.stack = binary, folder, stack
        kept = ("HOME", "HF_HOME", "HF_HUB_CACHE", "XDG_CACHE_HOME")
        self.variables = {name: os.environ[name] for name in kept if name in os.environ}
        self.variables["ASSIZE_LOG"] = "json"
        self.config, self.log = folder / "config.toml", folder / "log"
        self.database = folder / "node" / "assize.db"

    def configure(self, tables: str) -> None:
        """Adds to the configuration."""
        with self.config.open("a") as config:
            print(tables, file=config)

    def command(self, home: str, *arguments: str | Path) -> list[str | Path]:
        """A command line, for the data folder called `home`."""
        common: list[str | Path] = ["--offline", "--json", "--config", self.config]
        return [self.binary, *common, "--data-dir", self.folder / home, *arguments]

    def run(self, *arguments: str | Path) -> Json:
        """Runs a command on the node's data, which must succeed."""
        command = self.command("node", *arguments)
        return json.loads(subprocess.check_output(command, env=self.variables))

    def start(self, home: str, *arguments: str) -> tuple[Process, Json]:
        """Starts a process that runs until the install ends, and gives the line that says that it is ready."""
        with self.log.open("a") as log:
            child = subprocess.Popen(
                self.command(home, *arguments),
                env=self.variables,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        self.stack.enter_context(child)
        self.stack.callback(child.terminate)
        line = child.stdout and child.stdout.readline()
        if not line or "error_code" in json.loads(line):
            sys.exit(
                f"`{arguments[0]}` did not start: {line!r}\n{self.log.read_text()}"
            )
        return Process(child.pid), json.loads(line)

    def serve(self) -> tuple[Process, Client]:
        """Starts a node, and gives it with a visitor."""
        process, told = self.start("node", "serve", "--listen", "127.0.0.1:0")
        return process, Client(told["url"].removeprefix("http://"), {})

    def admin(self, visitor: Client) -> Client:
        """Makes an admin, who may read the node's metrics."""
        code = self.run("admin", "add", "Watcher")["url"].partition("#")[2]
        reset = {"code": code, "password": secrets.token_hex()}
        return visitor.signed_in("password-reset", reset)

    def work(self, home: str, slots: int) -> Process:
        """Starts a worker."""
        return self.start(home, "worker", "--slots", str(slots))[0]

    def complaints(self) -> list[str]:
        """The warnings and errors that its processes have logged."""
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        marks = ('"level":"WARN"', '"level":"ERROR"', "panicked at")
        return [line for line in lines if any(mark in line for mark in marks)]


@contextmanager
def installed(binary: Path, model: str, at_once: int) -> Iterator[Install]:
    """An install whose seats are all on the model server at `model`. A complaint in its log is a failure."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        install = Install(binary.resolve(), Path(folder), stack)
        install.configure(CONFIG.format(model=model, at_once=at_once))
        try:
            yield install
        finally:
            complaints = install.complaints()
            print(*complaints, sep="\n", end="", file=sys.stderr)
        if complaints:
            sys.exit(f"\nThe log has {len(complaints)} warnings or errors.")
