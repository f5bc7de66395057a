"""How long a report of 100,000 trials takes to open. Needs Chromium."""
import os
import re
import subprocess
import tempfile
from pathlib import Path

from support.harness import Goals, hone

# Reading a pixel back makes each canvas finish drawing.
STOPWATCH = """<script>
for (const canvas of document.querySelectorAll('canvas')) canvas.getContext('2d').getImageData(0, 0, 1, 1);
document.documentElement.textContent = `opened in ${performance.now()} ms`;
</script>"""

with tempfile.TemporaryDirectory() as folder:
    page = Path(folder) / "report.html"
    print(f"written in {hone('report', page):.2f} s, {page.stat().st_size / 1e6:.0f} MB")
    page.write_text(page.read_text() + STOPWATCH)
    output = subprocess.check_output(
        ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", f"--user-data-dir={folder}/profile", "--window-size=1280,900",
         *(["--no-sandbox"] if os.geteuid() == 0 else []), "--dump-dom", page.as_uri()], text=True, stderr=subprocess.DEVNULL)

goals = Goals()
goals.at_most("100,000 trials of 8 parameters: seconds to open", float(re.search(r"opened in ([\d.]+)", output)[1]) / 1000, 2)
goals.finish()
