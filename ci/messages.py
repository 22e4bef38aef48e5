"""Classes of python3-protobuf, made as they are needed, so that nothing is generated at build."""
import functools
import subprocess
from pathlib import Path
from typing import Any

from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.protobuf.message_factory import GetMessages

ROOT = Path(__file__).resolve().parent.parent
Value = int | list[int] | str | bytes


@functools.cache
def pprof_classes() -> Any:
    described = subprocess.run(["protoc", "--descriptor_set_out=/dev/stdout", "lib/pprof.proto"],
                               cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    return GetMessages(FileDescriptorSet.FromString(described).file)


def pprof_profile(**fields: Any) -> Any:
    """A Profile of lib/pprof.proto."""
    return pprof_classes()["pprof.Profile"](**fields)


@functools.cache
def class_of_field(number: int, kind: str) -> Any:
    name = f"{kind}_{number}"
    file = FileDescriptorProto(name=name)
    field = file.message_type.add(name=name).field.add(
        name="value", number=number,
        type=Field.TYPE_BYTES if kind == "bytes" else Field.TYPE_UINT64,
        label=Field.LABEL_REPEATED if kind == "list" else Field.LABEL_OPTIONAL)
    field.options.packed = kind == "list"
    return GetMessages([file])[name]


def encode_field(number: int, value: Value) -> bytes:
    if isinstance(value, str):
        value = value.encode()
    elif isinstance(value, int):
        value %= 2**64
    elif isinstance(value, list):
        value = [item % 2**64 for item in value]
    return bytes(class_of_field(number, type(value).__name__)(value=value).SerializeToString())


def message(*fields: tuple[int, Value]) -> bytes:
    """A message by its field numbers, for tests that must not take them from our own schemas. A
    value is an integer, a list of them to pack, text or another message."""
    return b"".join(encode_field(number, value) for number, value in fields)
