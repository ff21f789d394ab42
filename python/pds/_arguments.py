"""Python's values as the library takes them, and errors that name a wrong one."""

import functools
import inspect
import json
import os
import typing
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ParamSpec, TypeVar

from pds._core import UsageError

FilePath = str | os.PathLike[str]

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


def names(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _for_json(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if type(value).__module__ == "numpy":
        return value.tolist()
    raise UsageError(
        f"a setting cannot be of the type {type(value).__name__}; give text, a path, a number, or "
        "a list or dictionary of those"
    )


def assignments(settings: Mapping[str, object] | None) -> list[str]:
    """As `--set` takes them; a value is written as YAML."""
    return [
        f"{key}={json.dumps(value, default=_for_json, ensure_ascii=False)}"
        if not isinstance(value, str | os.PathLike)
        else f"{key}={os.fspath(value)}"
        for key, value in (settings or {}).items()
    ]


def _classes(hint: object) -> list[type]:
    members = typing.get_args(hint | None)  # type: ignore[operator]
    return [typing.get_origin(member) or member for member in members]


def naming_wrong_types(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """If the call fails, and an argument is not as annotated, raises a UsageError that says so."""

    @functools.wraps(function)
    def checked(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Result:
        try:
            return function(*arguments, **keywords)
        except (TypeError, AttributeError) as error:
            signature = inspect.signature(function)
            for name, value in signature.bind(*arguments, **keywords).arguments.items():
                parameter = signature.parameters[name]
                classes = [one for one in _classes(parameter.annotation) if one is not type(None)]
                if value is not parameter.default and not isinstance(value, tuple(classes)):
                    wanted = " or ".join(dict.fromkeys(one.__name__ for one in classes))
                    raise UsageError(f"{name} takes {wanted}, not {type(value).__name__}") from None
            if "incompatible function arguments" not in str(error):
                raise
            raise UsageError(
                f"{function.__name__} takes only text or paths in its lists, and no negative number"
            ) from None

    return checked
