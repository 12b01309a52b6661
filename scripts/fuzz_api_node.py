"""Stands in for a Solana node on which nothing happens, for scripts/fuzz-api. It prints its address."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer

SLOT = {"slot": 9}
HASH = "1" * 32
RESULTS = {
    "getBalance": {"context": SLOT, "value": 10**12},
    "getEpochInfo": {"absoluteSlot": 9, "blockHeight": 9},
    "getFirstAvailableBlock": 0,
    "getGenesisHash": HASH,
    "getLatestBlockhash": {
        "context": SLOT,
        "value": {"blockhash": HASH, "lastValidBlockHeight": 99},
    },
    "getSignaturesForAddress": [],
}


class Node(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        call = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(json.dumps({"result": RESULTS[call["method"]]}).encode())


if __name__ == "__main__":
    with HTTPServer(("127.0.0.1", 0), Node) as server:
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
