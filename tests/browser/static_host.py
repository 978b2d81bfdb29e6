"""The built site on a plain file server, and a way into its page."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from support import ROOT, require_tool

SUB_PATH = "games/bowshot"
_WITH_API = """async (given) => {
    const main = document.querySelector("script[type=module]").src;
    const api = await import(new URL("transport/index.js", main));
    const status = () => new Promise((resolve) => api.onStatus(resolve));
    %s
}"""


def build_once(tmp_path_factory):
    """Parallel test processes share one build: whichever comes first makes it."""
    require_tool("npm")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "static site"
    try:
        folder.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 600
        while not (folder / "done").exists() and time.monotonic() < deadline:
            time.sleep(0.5)
        return folder / "site"
    try:
        subprocess.run([sys.executable, ROOT / "scripts/build-site", folder / "site"], check=True)
    finally:
        (folder / "done").touch()
    return folder / "site"


class Host(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=root))
        self.url = f"http://127.0.0.1:{self.server_port}/{SUB_PATH}/"
        self.folder = root / SUB_PATH
        self.requests = []

    def stop(self):
        self.shutdown()
        self.server_close()


class _Files(SimpleHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.path, int(code)))

    def log_message(self, *_):
        pass


@contextmanager
def hosting(root):
    host = Host(root)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    try:
        yield host
    finally:
        host.stop()


def run(page, statements, given=None):
    """Runs JavaScript in the page, with its transport as `api`."""
    return page.evaluate(_WITH_API % statements, given)


def ask(page, question):
    """As JSON text, since Playwright's own way to pass a large object is slow."""
    script = "async (text) => JSON.stringify(await bowshot.ask(JSON.parse(text)))"
    return json.loads(page.evaluate(script, json.dumps(question)))


def wait_until_kept(page):
    """Until the service worker has the whole site, and controls the page."""
    page.evaluate(
        """() => navigator.serviceWorker.controller || new Promise((resolve) =>
            navigator.serviceWorker.addEventListener("controllerchange", () => resolve()))"""
    )
