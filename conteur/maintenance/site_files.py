"""The files that put a site on the web: its settings, its proxy's and its service's."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

SETTINGS, PROXY, SERVICE = "conteur.env", "Caddyfile", "conteur.service"
# On any other, the connection turns to TLS once it is open.
TLS_PORT = 465

_PROXY = """\
# Caddy obtains the certificate, renews it, and redirects HTTP.
{domain} {{
\treverse_proxy 127.0.0.1:{port}
}}
"""
_SERVICE = """\
[Unit]
Description=Conteur
Wants=network-online.target
After=network-online.target

[Service]
User=conteur
StateDirectory=conteur
StateDirectoryMode=0700
Environment=CONTEUR_HOME=/var/lib/conteur
EnvironmentFile={settings}
ExecStart="{python}" -m conteur serve --port {port}
Restart=always
RestartSec=5
NoNewPrivileges=true

[Install]
WantedBy=multi-user.target
"""


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    user: str
    password: str
    sender: str

    @property
    def url(self) -> str:
        """With no character that systemd, Compose or a shell would read in its own way."""
        account = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@" if self.user else ""
        return f"smtp+{'ssl' if self.port == TLS_PORT else 'tls'}://{account}{self.host}:{self.port}"


def settings_file(before: str, domain: str, mail: MailServer | None) -> str:
    """What the host has added stays. So does their mail server, unless another is given."""
    values = {"CONTEUR_PUBLIC_URL": f"https://{domain}"}
    if mail:
        values |= {"EMAIL_URL": mail.url, "CONTEUR_MAIL_FROM": mail.sender}
    kept = [line for line in before.splitlines() if line.partition("=")[0].strip() not in values]
    return "".join(f"{line}\n" for line in (*(f"{name}={value}" for name, value in values.items()), *kept))


def domain_in(settings: str) -> str:
    found = re.search(r"^CONTEUR_PUBLIC_URL=https://(\S+)", settings, re.MULTILINE)
    return found[1] if found else ""


def proxy_file(domain: str, port: int) -> str:
    return _PROXY.format(domain=domain, port=port)


def service_file(folder: Path, port: int) -> str:
    paths = {"settings": str(folder / SETTINGS), "python": sys.executable}
    return _SERVICE.format(port=port, **{name: path.replace("%", "%%") for name, path in paths.items()})


def write(path: Path, text: str, *, secret: bool = False) -> Path | None:
    """Returns where the file that it replaces is kept."""
    before = path.read_bytes() if path.exists() else None
    if before == text.encode():
        return None
    kept = None if before is None else path.replace(path.with_name(f"{path.name}.before"))
    path.touch(mode=0o600 if secret else 0o644)
    path.write_bytes(text.encode())
    return kept
