"""The script that runs the Python nodes of the `kerf` command.

runner/foreign/python_process.cpp starts it, with a socket as its standard input.
"""

import fcntl
import importlib.util
import os
import signal
import socket
import sys

_LIFELINE = 3


def _end_with_the_owner() -> None:
    """The kernel does it when the pipe closes, so it works even if a node holds the GIL."""
    os.set_inheritable(_LIFELINE, False)
    fcntl.fcntl(_LIFELINE, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(_LIFELINE, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(_LIFELINE, fcntl.F_SETFL, os.O_ASYNC)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The owner gets it too.


def _import_own_package() -> None:
    """By its place, since the folder around it may hold the packages of another Python."""
    package = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [folder for folder in sys.path if folder != package]
    spec = importlib.util.spec_from_file_location("kerf", os.path.join(package, "__init__.py"))
    assert spec is not None and spec.loader is not None
    sys.modules["kerf"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["kerf"])


def _serve(connection: socket.socket) -> None:
    from kerf._channel import Channel, encode
    from kerf._errors import failure_text
    from kerf._serving import answer

    channel = Channel(connection.makefile("rwb"))
    while True:
        request = channel.receive()
        try:
            pieces = encode(answer(request))
        except (Exception, SystemExit) as exception:
            pieces = encode(failure_text(exception))
        channel.send(pieces)
        del request, pieces


def _main() -> None:
    _end_with_the_owner()
    if sys.version_info < (3, 10) or importlib.util.find_spec("numpy") is None:
        sys.exit(
            f"Python nodes need Python 3.10 or later with NumPy, which {sys.executable} is not. "
            "Activate their environment, or set KERF_PYTHON."
        )
    connection = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _import_own_package()
    try:
        _serve(connection)
    except (EOFError, ConnectionError):
        pass


if __name__ == "__main__":
    _main()
