"""A scripted chat-completions server on the loopback interface."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def first_command(body):
    """The reply that chooses the first command of the default prompt's list."""
    commands = body["messages"][0]["content"].partition("choose from:\n")[2]
    return f"Thought: It comes first.\nAction: {commands.partition(chr(10))[0]}"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.headers, body))
        answer = self.server.script(body)
        if not isinstance(answer, tuple):
            usage = {"prompt_tokens": 100, "completion_tokens": 7}
            answer = 200, json.dumps({"choices": [{"message": {"content": answer}}], "usage": usage}), {}
        status, content, headers = answer
        with suppress(ConnectionError):  # The client has timed out.
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", "Retry-After-Ms": "1", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content.encode())

    def log_message(self, *_):
        pass


@contextmanager
def chatting(script=first_command):
    """Yield a server with its `url` and `requests`. `script` gives a reply, or a status, body and headers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.script, server.requests = script, []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
