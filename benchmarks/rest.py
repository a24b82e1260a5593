"""`conteur serve` at rest, after its pages have been visited: memory and processor. For Linux."""

import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urljoin

import requests

from benchmarks.site import throw_away_site
from benchmarks.timing import within

SECONDS = 90


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main() -> bool:
    with throw_away_site():
        from benchmarks.histories import long_history
        from conteur.chronicle.links import SiteLinks

        links = SiteLinks(campaign := long_history(1000))
        pages = [
            links.page("story"),
            links.page("rules"),
            links.fight(campaign.encounters.earliest("pk")),
            "/admin/",
        ]
        command = [sys.executable, "-m", "conteur", "serve", "--port", "0"]
        env = os.environ | {"CONTEUR_HOSTS": "127.0.0.1", "CONTEUR_BACKUPS_KEPT": "1"}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as serve:
            try:
                link = next(line for line in serve.stdout or () if line.startswith("http"))
                for page in pages:
                    requests.get(urljoin(link.strip(), page), timeout=30).raise_for_status()
                time.sleep(65)  # The day's backup is made in the first minute.
                before = processor_seconds(serve.pid)
                time.sleep(SECONDS)
                share = (processor_seconds(serve.pid) - before) / SECONDS
                resident = int(Path(f"/proc/{serve.pid}/statm").read_text().split()[1]) * os.sysconf(
                    "SC_PAGE_SIZE"
                )
            finally:
                serve.terminate()
    return all(
        [
            within("memory at rest", resident / 1e6, 150, " MB"),
            within("one core at rest", share * 100, 1, "%"),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
