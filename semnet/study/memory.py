"""What the stages have made, so that none runs twice on the same input."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from semnet.progress import check_stopped

T = TypeVar("T")

VALUES_KEPT = 2
"""For each stage, so that undoing a change is as quick as repeating one."""


class Memory:
    def __init__(self) -> None:
        self._values: dict[Callable[..., Any], dict[Hashable, Any]] = {}

    def __call__(self, stage: Callable[..., T], *inputs: Any, **how: Any) -> T:
        """The stage's value for these inputs. `how` is passed on too, and changes no value."""
        check_stopped()
        values, key = self._values.setdefault(stage, {}), _key(inputs)
        value: T = values.pop(key) if key in values else stage(*inputs, **how)
        values[key] = value
        if len(values) > VALUES_KEPT:
            del values[next(iter(values))]
        return value

    def holds(self, stage: Callable[..., Any], *inputs: Any) -> bool:
        return _key(inputs) in self._values.get(stage, {})

    def __reduce__(self) -> tuple[Any, ...]:
        # The values hold temporary files, which another process can't use.
        return Memory, ()


def _key(inputs: tuple[Any, ...]) -> Hashable:
    """Options count by their value, and what an earlier stage made by its identity."""
    parts = []
    for value in inputs:
        try:
            hash(value)
            parts.append(value)
        except TypeError:
            parts.append(_Identity(value))
    return tuple(parts)


class _Identity:
    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.value is self.value
