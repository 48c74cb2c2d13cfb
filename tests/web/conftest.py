import os
import re
import shutil
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """A real `hornbill serve`, with the usual cache but reviews of its own."""
    from hornbill.resources.cache import home

    own = tmp_path_factory.mktemp("home")
    for folder in home().iterdir():
        if folder.is_dir() and folder.name != "reviews":
            shutil.copytree(folder, own / folder.name)
    command = [sys.executable, "-m", "hornbill", "serve", "--port", "0", "--no-browser"]
    environment = os.environ | {"HORNBILL_HOME": str(own)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        server.terminate()
