"""The errors that hornbill raises on purpose. Each message names the cause and the repair."""

import importlib
from collections.abc import Iterable
from types import ModuleType


class HornbillError(Exception):
    """Base of every error that a user can repair."""


class InputError(HornbillError, ValueError):
    """A word, option, table or corpus cannot be used as given."""


class ResourceError(HornbillError):
    """WordNet, the encoder, the parser or an optional package is not to be had."""


class StoreError(HornbillError):
    """A stored index or model is missing, damaged or from a newer release."""


def check_choice(kind: str, given: str, valid: Iterable[str]) -> None:
    options = list(valid)
    if given not in options:
        raise InputError(f"Unknown {kind} {given!r}. Choose one of: {', '.join(options)}.")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a package that only one of hornbill's extras installs."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ResourceError(
            f"This needs the package {error.name}. "
            f'In your copy of hornbill, run: pip install ".[{extra}]"'
        ) from error
