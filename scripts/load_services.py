"""What PostgreSQL and Temporal spend, for bench_load.py. Both must be throwaway servers on this machine."""

import json
import os
import re
import secrets
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from datetime import datetime
from urllib.parse import urlsplit

from load_install import Install, Process

STATEMENT = re.compile(
    r"^(\S+ \S+) \S+ \[(\d+)\] LOG:  (?:statement|execute [^:]*): (.*)", re.MULTILINE
)
LOCK = re.compile(r"pg_advisory_xact_lock\(hashtext\(current_schema\(\)\), (\d+)\)")
# The whole install has one of each. Their numbers are those of crates/store/src/postgres.rs.
LOCKS = {"1": "Lock of updates", "3": "Lock of admissions"}


def address_from(variable: str, script: str) -> str:
    """The address of the server that `script` has started."""
    return os.environ.get(variable) or sys.exit(f"Run this under {script}.")


def output(*command: str) -> str:
    """What a command prints. It must succeed."""
    return subprocess.check_output(command, text=True).strip()


def processes() -> list[Process]:
    """All that run now."""
    return [Process(int(name)) for name in os.listdir("/proc") if name.isdigit()]


def count_statements(log: str) -> Counter[str]:
    """Reads a log of statements. A lock counts as held from the statement after it to the transaction's end."""
    counts: Counter[str] = Counter()
    # For each connection in a transaction, the locks that it has asked for, and the times of its statements since.
    open_now: dict[str, dict[str, list[datetime]]] = {}
    for time, connection, sql in STATEMENT.findall(log):
        counts["Statements"] += 1
        counts["Transactions"] += connection not in open_now
        if sql.startswith("BEGIN"):
            open_now[connection] = {}
        locks = open_now.get(connection, {})
        for times in locks.values():
            times.append(datetime.fromisoformat(time))
        if asked := LOCK.search(sql):
            locks.setdefault(LOCKS[asked[1]], [])
        if sql.startswith(("COMMIT", "ROLLBACK")):
            for name, times in open_now.pop(connection, {}).items():
                held = (times[-1] - times[0]).total_seconds()
                counts[f"{name}: turns"] += 1
                counts[f"{name}: statements"] += len(times)
                counts[f"{name}: ms held"] += round(held * 1000)
    return counts


class Postgres:
    """A new database for an install."""

    def __init__(self, install: Install) -> None:
        self.server = address_from("ASSIZE_TEST_POSTGRES", "scripts/postgres")
        self.name = f"load_{secrets.token_hex(4)}"
        self.url = urlsplit(self.server)._replace(path=f"/{self.name}").geturl()
        self.ask(f"CREATE DATABASE {self.name}")
        pid = self.ask("SELECT pg_read_file('postmaster.pid')").split()[0]
        self.postmaster = Process(int(pid))
        install.node.variables["ASSIZE_DATABASE_URL"] = self.url

    def ask(self, sql: str) -> str:
        """Runs a statement outside the install's database, so that it is not counted."""
        return output("psql", "-XAtc", sql, self.server)

    def log_statements(self) -> None:
        """Has the statements of connections that are opened from now on logged, without their values."""
        for setting in ["log_statement = 'all'", "log_parameter_max_length = 0"]:
            self.ask(f"ALTER DATABASE {self.name} SET {setting}")

    def seconds(self) -> float:
        """The processor time of all the server's processes."""
        total = self.postmaster.seconds()
        for process in processes():
            with suppress(FileNotFoundError, ProcessLookupError):
                if process.status("PPid") == self.postmaster.pid:
                    total += process.seconds()
        return total

    def counts(self) -> dict[str, float]:
        """Running totals."""
        writes, wal = self.ask(
            "SELECT pg_snapshot_xmax(pg_current_snapshot()), pg_current_wal_insert_lsn() - '0/0'"
        ).split("|")
        counted = count_statements(self.postmaster.read("fd/2"))
        return {
            "Transactions that write": int(writes),
            **counted,
            "Write-ahead log, kB": int(wal) / 1e3,
            "Growth before a vacuum, kB": self.size() / 1e3,
        }

    def size(self) -> int:
        """The bytes of the database's files."""
        return int(self.ask(f"SELECT pg_database_size('{self.name}')"))

    def compacted_size(self) -> int:
        """The bytes of the install's tables and indexes, without dead rows."""
        sql = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
        return int(output("psql", "-XAtq", "-c", "VACUUM FULL", "-c", sql, self.url))

    def connections(self) -> int:
        """Those that the install has open."""
        sql = f"SELECT count(*) FROM pg_stat_activity WHERE datname = '{self.name}'"
        return int(self.ask(sql))


class Temporal:
    """A new task queue for an install."""

    def __init__(self, install: Install) -> None:
        url = address_from("ASSIZE_TEST_TEMPORAL", "scripts/temporal")
        self.address, self.queue = urlsplit(url), f"load-{secrets.token_hex(4)}"
        install.node.variables["ASSIZE_TEMPORAL_URL"] = url
        install.configure(f'[temporal]\nqueue = "{self.queue}"')

    def process(self) -> Process:
        """The server, known by the port on its command line."""
        for process in processes():
            with suppress(FileNotFoundError, ProcessLookupError):
                words = process.read("cmdline").split("\0")
                if "start-dev" in words and str(self.address.port) in words:
                    return process
        sys.exit(f"No `temporal server start-dev` has the port {self.address.port}.")

    def counts(self) -> dict[str, float]:
        """Running totals over the queue's workflows that have ended."""
        command = ["temporal", "workflow", "list", "--address", self.address.netloc]
        query = f"TaskQueue = '{self.queue}' AND ExecutionStatus != 'Running'"
        workflows = json.loads(output(*command, "--query", query, "-o", "json"))

        def total(name: str) -> int:
            return sum(int(workflow[name]) for workflow in workflows)

        return {
            "Temporal's workflows": len(workflows),
            "Temporal's history events": total("historyLength"),
            "Temporal's state transitions": total("stateTransitionCount"),
            "Temporal's history, kB": total("historySizeBytes") / 1e3,
        }
