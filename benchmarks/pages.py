"""Reading a topic page, against a bare BeautifulSoup parse of the same bytes."""

import sys
from pathlib import Path

from bs4 import BeautifulSoup

from benchmarks.timing import by_turns, within
from forumsync.engines import recognise_page
from forumsync.html.page import Page

TARGET = 1.5
RECORDINGS = Path(__file__).resolve().parents[2] / "shared" / "forums"

_STORY = "Beren se jette en avant, <i>l'épée haute</i>, et le pont tremble sous ses pas.<br>" * 12
_FIELDS = '<dd><span class="label">Contrée : </span>Doriath<br></dd>' * 6
_POST = f"""<div id="p{{id}}" class="post post--{{id}}"><div class="postprofile"><dl><dt>
<div class="postprofile-name"><a href="/u4"><strong>Beren</strong></a></div></dt>{_FIELDS}</dl></div>
<h2 class="topic-title"><a href="/t7-pont#{{id}}">Le Pont</a></h2><div class="topic-date">Hier à 9:05</div>
<div class="postbody"><div class="content"><div><blockquote>Halte !</blockquote>{_STORY}!passe</div></div>
<div class="signature_div">Fils de Barahir</div></div></div>"""


def pages() -> dict[str, bytes]:
    recorded = (
        Path(str(path).replace(".expected.json", ".html")) for path in RECORDINGS.glob("*/*.expected.json")
    )
    found = {f"{path.parent.name}/{path.stem}": path.read_bytes() for path in sorted(recorded)}
    posts = "".join(_POST.format(id=number) for number in range(1, 26))
    return found or {"25 posts": f'<html><meta charset="utf-8"><body>{posts}</body></html>'.encode()}


def read(body: bytes) -> None:
    page = Page(body)
    recognise_page(page).read_topic(page)


def ratio(body: bytes) -> float:
    return by_turns(lambda: read(body), lambda: BeautifulSoup(body, "lxml")).ratio


def main() -> int:
    met = [within(name, ratio(body), TARGET) for name, body in pages().items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
