"""A scripted OpenAI-compatible engine on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

#: Seconds after which a test that waits for something has failed.
DEADLINE = 60


def completion(text, finish="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 11, "completion_tokens": 5}}, {}


def tagged(text):
    return completion(f"<updated-code>{text}</updated-code>")


def streamed(*deltas, finish="stop"):
    """A delta that is a text is content. Hosts send chunks with no choice, and comments to keep the line open."""
    choices = [{"delta": {"content": delta} if isinstance(delta, str) else delta} for delta in deltas]
    chunks = [{"choices": [choice]} for choice in [*choices, {"delta": {}, "finish_reason": finish}]]
    chunks.append({"choices": [], "usage": {"prompt_tokens": 11, "completion_tokens": 5}})
    events = "".join(f"data: {json.dumps(chunk, ensure_ascii=False)}\r\n\r\n" for chunk in chunks)
    return 200, f": wait\n\n{events}data: [DONE]\n\n".encode(), {"Content-Type": "text/event-stream"}


def failure(status, message="Overloaded", **headers):
    return status, {"error": {"message": message}}, {name.replace("_", "-"): value for name, value in headers.items()}


class Engine(ThreadingHTTPServer):
    """Answers with `replies` in turn, and repeats the last. A reply is (status, body, headers), or a function of the
    handler that returns one; None hangs up."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.models = ["only-model"]
        self.replies = []
        self.requests = []
        #: For `hang`: a request has come in, and its client has closed the connection.
        self.reached, self.left = threading.Event(), threading.Event()

    def hang(self, handler):
        self.reached.set()
        handler.connection.settimeout(DEADLINE)
        with suppress(ConnectionError):
            handler.connection.recv(1)
        self.left.set()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.partition("?")[0] != "/v1/models":
            return self.send(*failure(404, "No such route"))
        return self.send(200, {"data": [{"id": name} for name in self.server.models]}, {})

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(self)
        reply = self.server.replies[min(len(self.server.requests), len(self.server.replies)) - 1]
        if reply := reply(self) if callable(reply) else reply:
            self.send(*reply)

    def send(self, status, body, headers):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def running_engine():
    with Engine() as engine:
        threading.Thread(target=engine.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield engine
        finally:
            engine.shutdown()
