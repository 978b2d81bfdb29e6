"""The static site's first visit in Chromium, beside bare Pyodide with Pydantic."""

import gzip
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import Result
from playwright.sync_api import Browser, sync_playwright

SCRIPTS = Path(__file__).parents[1] / "scripts"
sys.path.insert(0, str(SCRIPTS))

from sitebuild.fetch import fetch_pyodide, fetch_wheels  # noqa: E402

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
PEER_WHEELS = ("pydantic", "typing_", "annotated_types")
PEER_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const wheels = %s.map(async (name) => (await fetch(name)).arrayBuffer());
const pyodide = await loadPyodide();
for (const wheel of wheels) pyodide.unpackArchive(await wheel, "wheel");
postMessage(pyodide.runPython(`
from pydantic import BaseModel
class Throw(BaseModel):
    st: int
Throw(st="12").st`));
"""
PEER_PAGE = """<!doctype html><script>
new Worker("worker.mjs", { type: "module" }).onmessage = () => { window.at = performance.now(); };
</script>"""
FIRST_RULING = """
new MutationObserver(() => {
  if (document.querySelector("main")?.textContent.includes("1.4")) window.at ??= performance.now();
}).observe(document, { childList: true, subtree: true, characterData: true });
"""
LATER_RULINGS = """async () => {
  const times = [];
  for (let kg = 1; kg <= 40; kg++) {
    const start = performance.now();
    await bowshot.ask({ ask: "gurps.throw", st: 12, weight: `${kg} kg`, distance: "2 m" });
    times.push(performance.now() - start);
  }
  return times;
}"""


class Files(SimpleHTTPRequestHandler):
    served: set[str] = set()  # noqa: RUF012

    def log_message(self, *_: object) -> None:
        self.served.add(self.translate_path(self.path))


def write_peer(folder: Path) -> None:
    fetch_pyodide(folder)
    fetch_wheels(folder, folder / "unpacked")
    wheels = [path for path in folder.glob("wheels/*") if path.name.startswith(PEER_WHEELS)]
    names = [f"wheels/{path.name}" for path in wheels]
    (folder / "worker.mjs").write_text(PEER_WORKER % names, encoding="utf-8")
    (folder / "index.html").write_text(PEER_PAGE, encoding="utf-8")


def first_visit(browser: Browser, url: str) -> tuple[float, float]:
    """Seconds from navigation to the first result, and the milliseconds of each later ruling."""
    with browser.new_context(locale="en-US", service_workers="block") as context:
        context.add_init_script(FIRST_RULING)
        page = context.new_page()
        page.goto(url)
        while (at := page.evaluate("window.at")) is None:
            page.wait_for_timeout(250)
        later = page.evaluate(LATER_RULINGS) if page.evaluate("'bowshot' in window") else [0]
    return at / 1000, statistics.median(later)


def megabytes(paths: set[str]) -> float:
    """As a host that compresses text would send them."""
    files = [Path(path, "index.html") if os.path.isdir(path) else Path(path) for path in paths]
    contents = [file.read_bytes() for file in files if file.exists()]
    return sum(min(len(data), len(gzip.compress(data))) for data in contents) / 1e6


def measure() -> list[Result]:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        build = [sys.executable, str(SCRIPTS / "build-site"), os.path.join(root, "site")]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        write_peer(Path(root, "peer"))
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=root))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{host.server_port}"
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        visits = [
            (*first_visit(browser, f"{url}/site/"), first_visit(browser, f"{url}/peer/")[0])
            for _ in range(3)
        ]
        browser.close()
        host.shutdown()
        size = megabytes(
            {path for path in Files.served if Path(root, "site") in Path(path, "x").parents}
        )
    ours, later, peer = map(min, zip(*visits, strict=True))
    return [
        Result("Static site: compressed download for the first ruling", size, "MB", most=10),
        Result("Static site: first ruling", ours, "s", peer, "Pyodide with Pydantic", most=1.5),
        Result("Static site: each later ruling", later, "ms", most=50),
    ]
