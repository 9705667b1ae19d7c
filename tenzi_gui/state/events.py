"""Tells listeners that something happened, without Qt."""

from collections.abc import Callable
from typing import Generic, ParamSpec

Details = ParamSpec("Details")


class Event(Generic[Details]):
    """Something to listen for. Listeners are called at once, in the order that they were connected."""

    def __init__(self) -> None:
        self._listeners: list[Callable[Details, object]] = []

    def connect(self, listener: Callable[Details, object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[Details, object]) -> None:
        self._listeners.remove(listener)

    def emit(self, *arguments: Details.args, **keywords: Details.kwargs) -> None:
        for listener in list(self._listeners):
            listener(*arguments, **keywords)
