"""A model server on loopback for bench_load.py. It speaks OpenAI's protocol and answers after a fixed delay."""

import json
import re
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

CHARACTERS_A_TOKEN = 4
REMARK = "Weigh who wrote each record, and how near they stood to what they describe."


def answer(prompt: str, wanted: set[str]) -> str:
    """What a seat says. `wanted` names the properties of its schema, and is empty for an advocate."""
    exhibit = next(iter(re.findall(r"^\[(E\d+)\]", prompt, re.MULTILINE)), None)
    cited = f"The exhibit names no witness [{exhibit}]." if exhibit else REMARK
    reply: dict[str, Any]
    if "claims" in wanted:
        # No rewriting, so that every statement stands as triage found it.
        reply = {"claims": []}
    elif "queries" in wanted:
        reply = {"queries": [subject(prompt)[:80]]}
    elif "reasons" in wanted:
        reply = {"reasons": [cited], "decisive_exhibit": "none"}
        # Evidence that was handed in states its claim. Of any other, this juror cannot tell.
        verdict = "true" if ", unconfirmed" in prompt else "unverifiable"
        reply |= {"verdict": verdict, "score": 70, "confidence": 80}
    elif "summing_up" in wanted:
        reply = {"verdict": re.findall(r"The verdict is (\w+)", prompt)[-1]}
        reply |= {"agreed_facts": [], "disputed_points": []}
        reply |= dict.fromkeys(
            ["summing_up", "would_change", "noticed", "next_time"], REMARK
        )
    elif wanted:
        raise ValueError(f"no answer is known for a schema with {sorted(wanted)}")
    else:
        return f"{cited} {REMARK}\nCONFIDENCE: 60"
    return json.dumps(reply)


def subject(prompt: str) -> str:
    """The claim, which every prompt quotes first."""
    return re.findall(r"<data>(.*?)</data>", prompt, re.DOTALL)[0]


class Model(ThreadingHTTPServer):
    """Serves from a thread of its own, and counts the cases that wait for it."""

    request_queue_size = 1024

    def __init__(self, delay: float) -> None:
        super().__init__(("127.0.0.1", 0), Call)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.delay = delay
        self.connections: set[Call] = set()
        self.most_cases = 0
        self.waiting: Counter[str] = Counter()
        self.counting = threading.Lock()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def think(self, claim: str) -> None:
        """Takes the delay."""
        with self.counting:
            self.waiting[claim] += 1
            self.most_cases = max(self.most_cases, len(self.waiting))
        time.sleep(self.delay)
        with self.counting:
            self.waiting -= Counter([claim])


class Call(BaseHTTPRequestHandler):
    """One connection to the model server."""

    server: Model
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        """Counts the connection for as long as the client keeps it."""
        self.server.connections.add(self)
        try:
            super().handle()
        finally:
            self.server.connections.remove(self)

    def log_message(self, format: str, *args: Any) -> None:
        """Keeps the terminal for the figures."""

    def do_POST(self) -> None:
        """Answers whole, or a word to an event if a stream is asked for."""
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        messages = [message["content"] for message in request["messages"]]
        schema = request.get("response_format", {}).get("json_schema", {})
        text = answer(messages[1], set(schema.get("schema", {}).get("properties", [])))
        self.server.think(subject(messages[1]))

        usage = {
            "prompt_tokens": sum(map(len, messages)) // CHARACTERS_A_TOKEN,
            "completion_tokens": len(text) // CHARACTERS_A_TOKEN,
        }
        choice = {"message": {"content": text}, "finish_reason": "stop"}
        kind, body = "application/json", {"choices": [choice], "usage": usage}
        reply = json.dumps(body)
        if request.get("stream"):
            words = re.findall(r"\S+\s*", text)
            parts = [{"choices": [{"delta": {"content": word}}]} for word in words]
            last = {"choices": [{"finish_reason": "stop"}], "usage": usage}
            events = [*map(json.dumps, [*parts, last]), "[DONE]"]
            kind = "text/event-stream"
            reply = "".join(f"data: {event}\n\n" for event in events)
        self.send_response(200)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply.encode())
