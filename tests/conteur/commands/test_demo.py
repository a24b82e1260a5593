import re
import sys
from urllib.parse import urljoin, urlsplit

import pytest
import requests
from bs4 import BeautifulSoup

from tests.conteur.demo.forum.visitor import Visitor
from tests.processes import addresses_in, environment, running
from tests.waiting import eventually


def play_the_demo(command, home, cwd=None):
    env = environment(home, DATABASE_URL="postgres://127.0.0.1:1/a-real-campaign")
    with running([*command, "demo"], env, cwd) as (_, welcome):
        fight, _recovery, admin_site, chronicle, _other = addresses_in(welcome)
        thread = urlsplit(fight)
        player = Visitor(f"http://{thread.netloc}")
        player.log_in("Aldric", re.search(r"conteur-\d+", welcome)[0])
        player.send(thread.path, "!attaque Gobelin")
        report = eventually(
            lambda: re.search(
                r"Round 2 ·.*", BeautifulSoup(requests.get(fight).content, "lxml").get_text(), re.DOTALL
            )
        )
        assert re.search(r"Aldric attaque le gobelin[^!]*?Touché", report[0])
        assert "Round 2 ·" in requests.get(f"{chronicle}?before=end").text
        assert "Mot de passe" in requests.get(admin_site).text
        assert requests.get(urljoin(chronicle, "/static/conteur/theme.css")).ok
        rules = requests.get(f"{chronicle}rules/").text
        assert ("Règles maison" in rules, "TV-3" in rules) == (True, True)
    assert not home.exists()
    with pytest.raises(requests.ConnectionError):
        requests.get(admin_site)


@pytest.mark.processes
def test_the_demo_plays_a_round_stops_on_ctrl_c_and_touches_no_real_data(tmp_path):
    play_the_demo([sys.executable, "-m", "conteur"], tmp_path / "home", tmp_path)
    assert list(tmp_path.iterdir()) == []
