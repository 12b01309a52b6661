"""A throwaway install for bench_load.py, and what Linux tells of its processes."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from product import Client, Home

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
    """A node and any workers, each in a home of its own. They run until the install ends."""

    def __init__(self, binary: Path, folder: Path, stack: ExitStack) -> None:
        self.binary, self.folder, self.stack = binary, folder, stack
        self.node = Home(binary, folder / "node")
        self.node.variables["ASSIZE_LOG"] = "json"
        self.config = ""
        self.database = self.node.folder / "data/assize.db"

    def configure(self, tables: str) -> None:
        """Adds to the configuration."""
        self.config += f"{tables}\n"

    def serve(self) -> tuple[Process, Client]:
        """Starts the node, and gives it with a visitor."""
        site = self.stack.enter_context(self.node.serving(self.config))
        return Process(site.pid), site.visitor

    def admin(self, visitor: Client) -> Client:
        """Makes an admin, who may read the node's metrics."""
        code = self.node.json("admin", "add", "Watcher")["url"].partition("#")[2]
        reset = {"code": code, "password": secrets.token_hex()}
        return visitor.signed_in("password-reset", reset)

    def work(self, name: str, slots: int) -> Process:
        """Starts a worker."""
        home = Home(self.binary, self.folder / name)
        home.variables = self.node.variables | home.variables
        worker = home.running(self.config, "worker", "--slots", str(slots))
        return Process(self.stack.enter_context(worker)[0])

    def complaints(self) -> list[str]:
        """The warnings and errors that its processes have logged."""
        logs = "".join(log.read_text() for log in self.folder.glob("*/log"))
        marks = ('"level":"WARN"', '"level":"ERROR"', "panicked at")
        return [line for line in logs.splitlines() if any(it in line for it in marks)]


@contextmanager
def installed(binary: Path, model: str, at_once: int) -> Iterator[Install]:
    """An install whose seats are all on the model server at `model`. A complaint in its log is a failure."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        install = Install(binary, Path(folder), stack)
        install.configure(CONFIG.format(model=model, at_once=at_once))
        try:
            yield install
        finally:
            complaints = install.complaints()
            print(*complaints, sep="\n", end="", file=sys.stderr)
        if complaints:
            sys.exit(f"\nThe log has {len(complaints)} warnings or errors.")
