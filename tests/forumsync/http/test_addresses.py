import pytest

from forumsync.errors import ForumError
from forumsync.http.addresses import belongs_to, host_and_port, is_public

PRIVATE = ["127.0.0.1", "10.1.2.3", "192.168.0.9", "169.254.0.7", "100.64.0.1", "0.0.0.0", "224.0.0.9"]
PRIVATE_V6 = ["::1", "fd00::7", "fe80::7", "::ffff:10.1.2.3", "2002:a01:203::", "64:ff9b::a01:203"]


@pytest.mark.parametrize("address", PRIVATE + PRIVATE_V6)
def test_a_private_address_is_known_in_any_spelling(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800::1", "::ffff:93.184.215.14"])
def test_other_addresses_are_public(address):
    assert is_public(address)


@pytest.mark.parametrize(
    "url",
    ["ftp://a.invalid/", "http://b@a.invalid/", "http://a.invalid\\b/", "http://a.invalid:99999/", "http://"],
)
def test_an_address_whose_host_is_unclear_is_refused(url):
    with pytest.raises(ForumError):
        host_and_port(url)


def test_a_forum_s_own_addresses_are_its_origin_and_its_move_to_https():
    assert belongs_to("https://A.invalid:443/login", "http://a.invalid/")
    assert not belongs_to("http://a.invalid/login", "https://a.invalid/")
    assert not belongs_to("https://a.invalid:8443/", "https://a.invalid/")
    assert not belongs_to("https://b.a.invalid/", "https://a.invalid/")
