"""Values over a socket. runner/foreign/channel.h has the layout."""

import struct
from io import BufferedIOBase
from typing import Any

import numpy as np

from kerf._records import Record

_ARRAY, _TEXT, _RECORD, _LIST = range(4)
_DTYPES = [np.dtype(code) for code in "? u1 i1 u2 i2 u4 i4 u8 i8 f4 f8".split()]
_NUMBER = struct.Struct("=q")


class Channel:
    def __init__(self, stream: BufferedIOBase) -> None:
        self._stream = stream

    def receive(self) -> Any:
        """Raises EOFError once the other side is gone."""
        kind, type = self._number(), self._text()
        if kind == _ARRAY:
            dtype = _DTYPES[self._number()]
            shape = [self._number() for _ in range(self._number())]
            size = dtype.itemsize * int(np.prod(shape))
            array = np.frombuffer(self._read(size), dtype).reshape(shape)
            return array if shape else array.item()
        if kind == _TEXT:
            return self._read(self._number()) if type == "bytes" else self._text()
        if kind == _LIST:
            return [self.receive() for _ in range(self._number())]
        return Record(type, {self._text(): self.receive() for _ in range(self._number())})

    def _read(self, size: int) -> bytes:
        contents = self._stream.read(size)
        if len(contents) < size:
            raise EOFError
        return contents

    def _number(self) -> int:
        return int(_NUMBER.unpack(self._read(_NUMBER.size))[0])

    def _text(self) -> str:
        return self._read(self._number()).decode(errors="surrogateescape")

    def send(self, pieces: list[Any]) -> None:
        self._stream.writelines(pieces)
        self._stream.flush()


def encode(value: Any) -> list[Any]:
    """The pieces to send. Arrays in C order are not copied."""
    if isinstance(value, str | bytes):
        return [_numbers(_TEXT), _text("text" if isinstance(value, str) else "bytes"), _text(value)]
    if isinstance(value, list):
        items = [piece for item in value for piece in encode(item)]
        return [_numbers(_LIST), _text("list"), _numbers(len(value)), *items]
    if isinstance(value, Record):
        present = {name: field for name, field in value._fields.items() if field is not None}
        pieces = [_numbers(_RECORD), _text(value.type), _numbers(len(present))]
        for name, field in present.items():
            pieces += [_text(name), *encode(field)]
        return pieces
    array = np.asarray(value, order="C")
    type = "array" if array.ndim > 0 else {"b": "bool", "f": "float"}.get(array.dtype.kind, "int")
    head = _numbers(_DTYPES.index(array.dtype), array.ndim, *array.shape)
    return [_numbers(_ARRAY), _text(type), head, array.reshape(-1).view(np.uint8).data]


def _numbers(*numbers: int) -> bytes:
    return b"".join(map(_NUMBER.pack, numbers))


def _text(text: str | bytes) -> bytes:
    contents = text.encode(errors="surrogateescape") if isinstance(text, str) else text
    return _numbers(len(contents)) + contents
