"""Reads and writes as much of pprof as the checks look at: names, modules, inlining and labels."""
import gzip
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from .stacks import KERNEL_MODULE, Frame, Frames, Sample

KERNEL_START = 0xffff << 48

# Field numbers, from lib/pprof.proto.
SAMPLE_TYPE, SAMPLE, MAPPING, LOCATION, FUNCTION, STRING = range(1, 7)
ID = 1
TYPE, UNIT = 1, 2
LOCATION_IDS, VALUES, LABEL = 1, 2, 3
KEY, TEXT, NUMBER = 1, 2, 3
FILE_NAME = 5
MAPPING_ID, ADDRESS, LINE = 2, 3, 4
FUNCTION_ID, NAME = 1, 2


def read_varints(data: bytes, position: int = 0) -> Iterator[tuple[int, int]]:
    """Each number, with the position after it."""
    value = shift = 0
    for index in range(position, len(data)):
        value |= (data[index] & 0x7f) << shift
        shift += 7
        if data[index] < 0x80:
            yield value, index + 1
            value = shift = 0


class Message:
    def __init__(self, data: bytes) -> None:
        self.fields: dict[int, list[Any]] = defaultdict(list)
        position = 0
        while position < len(data):
            varints = read_varints(data, position)
            (tag, _), (value, position) = next(varints), next(varints)
            has_length = tag & 7 == 2
            self.fields[tag >> 3].append(data[position:position + value] if has_length else value)
            position += value if has_length else 0

    def number(self, field: int) -> int:
        return int(self.fields[field][0]) if self.fields[field] else 0

    def packed(self, field: int) -> list[int]:
        return [value for data in self.fields[field] for value, _ in read_varints(data)]

    def messages(self, field: int) -> list["Message"]:
        return [Message(data) for data in self.fields[field]]


def read(data: bytes) -> list[Sample]:
    profile = Message(gzip.decompress(data))
    strings = [text.decode(errors="surrogateescape") for text in profile.fields[STRING]]
    modules = {m.number(ID): strings[m.number(FILE_NAME)] for m in profile.messages(MAPPING)}
    functions = {f.number(ID): strings[f.number(NAME)] for f in profile.messages(FUNCTION)}

    def frames_of(location: Message) -> list[Frame]:
        in_kernel = location.number(ADDRESS) >= KERNEL_START
        module = KERNEL_MODULE if in_kernel else modules.get(location.number(MAPPING_ID), "")
        names = [functions.get(line.number(FUNCTION_ID), "") for line in location.messages(LINE)]
        return [Frame(name, module, i > 0) for i, name in enumerate(names[::-1] or [""])]

    locations = {item.number(ID): frames_of(item) for item in profile.messages(LOCATION)}

    def sample_of(message: Message) -> Sample:
        labels = {strings[label.number(KEY)]: label for label in message.messages(LABEL)}
        pid, tid, name = (labels.get(key, Message(b"")) for key in ("pid", "tid", "thread_name"))
        frames = tuple(frame for i in message.packed(LOCATION_IDS)[::-1] for frame in locations[i])
        return Sample(frames, message.packed(VALUES)[0], pid.number(NUMBER), tid.number(NUMBER),
                      strings[name.number(TEXT)])

    return [sample_of(message) for message in profile.messages(SAMPLE)]


def varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7f | 0x80]) + varint(value >> 7)


def encode(*fields: tuple[int, int | bytes]) -> bytes:
    return b"".join(varint(number << 3) + varint(value) if isinstance(value, int)
                    else varint(number << 3 | 2) + varint(len(value)) + value
                    for number, value in fields)


class Writer:
    def __init__(self) -> None:
        self.strings = {"": 0}
        self.ids: dict[tuple[int, Hashable], int] = {}
        self.tables: list[tuple[int, int | bytes]] = []

    def string(self, text: str) -> int:
        return self.strings.setdefault(text, len(self.strings))

    def entry(self, table: int, key: Hashable, *fields: tuple[int, int | bytes]) -> int:
        if (table, key) not in self.ids:
            self.ids[table, key] = len(self.ids) + 1
            self.tables.append((table, encode((ID, len(self.ids)), *fields)))
        return self.ids[table, key]

    def location(self, run: Frames) -> int:
        """`run` is a frame and those inlined into it."""
        if (LOCATION, run) in self.ids:
            return self.ids[LOCATION, run]
        module = run[0].module
        mapping = self.entry(MAPPING, module, (FILE_NAME, self.string(module))) if module else 0
        functions = [self.entry(FUNCTION, frame.function, (NAME, self.string(frame.function)))
                     for frame in run[::-1]]
        return self.entry(LOCATION, run, (MAPPING_ID, mapping),
                          *((LINE, encode((FUNCTION_ID, function))) for function in functions))

    def sample(self, sample: Sample) -> bytes:
        starts = [i for i, frame in enumerate(sample.frames) if i == 0 or not frame.inlined]
        ids = [self.location(sample.frames[start:end])
               for start, end in zip(starts, [*starts[1:], len(sample.frames)])]
        labels = [("pid", NUMBER, sample.pid), ("tid", NUMBER, sample.tid),
                  ("thread_name", TEXT, self.string(sample.thread_name))]
        return encode((LOCATION_IDS, b"".join(map(varint, ids[::-1]))), (VALUES, sample.count),
                      *((LABEL, encode((KEY, self.string(key)), (field, value)))
                        for key, field, value in labels))


def write(samples: list[Sample]) -> bytes:
    writer = Writer()
    sample_type = encode((TYPE, writer.string("samples")), (UNIT, writer.string("count")))
    encoded = [(SAMPLE, writer.sample(sample)) for sample in samples if sample.count > 0]
    strings = [(STRING, text.encode(errors="surrogateescape")) for text in writer.strings]
    return encode((SAMPLE_TYPE, sample_type), *encoded, *writer.tables, *strings)
