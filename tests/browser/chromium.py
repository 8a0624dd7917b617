"""Finding a Chromium or Chrome that is already there."""

import os
import shutil

from playwright.sync_api import Error

#: The browser maps this name to loopback, so that pages are served as on a home network: no secure context.
HOME_NETWORK_NAME = "cards.test"
_FLAGS = ["--disable-quic", "--no-proxy-server", f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1"]


def launch(playwright):
    """A browser, or None. DOORCARD_BROWSER may name its program."""
    names = (os.getenv("DOORCARD_BROWSER", ""), "chromium", "chromium-browser", "google-chrome")
    on_path = [{"executable_path": path} for name in names if (path := shutil.which(name))]
    for choice in [*on_path, {"channel": "chrome"}, {"channel": "msedge"}, {}]:
        try:
            return playwright.chromium.launch(args=_FLAGS, **choice)
        except Error:
            continue
    return None
