"""Runs the explorer on this computer's loopback address."""

import socket
import webbrowser
from contextlib import suppress
from threading import Thread

import uvicorn

from hornbill.errors import InputError
from hornbill.interpreter import Interpreter
from hornbill.progress import note
from hornbill.web.app import create_app


def run(interpreter: Interpreter, port: int, browser: bool) -> None:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    server = uvicorn.Server(uvicorn.Config(create_app(interpreter), log_level="warning"))
    note(f"The explorer is at {address} (Ctrl-C stops it)")
    if browser:
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    with listener, suppress(KeyboardInterrupt):
        server.run([listener])
