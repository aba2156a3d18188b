"""Exceptions, and what else a run has to tell."""

import os


class Error(ValueError):
    """A run failed. The message is the one that the `kerf` command prints."""

    __module__ = "kerf"


class Mistake(Error, TypeError):
    """The call or the pipeline is wrong, and nothing ran."""

    __module__ = "kerf"


def failure_text(exception: BaseException) -> str:
    """The cause first, as in all of kerf's messages, and then the user's part of the traceback."""
    import traceback

    frames = exception.__traceback__
    while frames is not None and _is_machinery(frames.tb_frame.f_code.co_filename):
        frames = frames.tb_next
    if frames is None and isinstance(exception, Error):
        return str(exception)
    cause = traceback.format_exception_only(None, exception)[-1] if frames is not None else ""
    return (cause + "".join(traceback.format_exception(None, exception, frames))).rstrip()


def _is_machinery(file: str) -> bool:
    package = os.path.dirname(os.path.realpath(__file__))
    return file.startswith("<frozen ") or os.path.dirname(os.path.realpath(file)) == package


def noted(exception: BaseException, place: str) -> BaseException:
    """Says in which node of which pipeline it was raised."""
    vars(exception).setdefault("__notes__", []).append(place.strip())
    return exception


def log(message: str) -> None:
    import logging

    logging.getLogger("kerf").warning("%s", message)
