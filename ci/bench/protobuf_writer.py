"""Encodes protocol buffers with no schema, for the profiles that benchmarks and tests make up."""
import functools

Value = int | list[int] | str | bytes


@functools.cache
def varint(number: int) -> bytes:
    number &= 2**64 - 1
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number: int, value: Value) -> bytes:
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    if isinstance(value, list):
        value = b"".join(map(varint, value))
    content = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(content)) + content


def message(*fields: tuple[int, Value]) -> bytes:
    """Each field is its number and an integer, a list of them to pack, text or a message."""
    return b"".join(field(number, value) for number, value in fields)
