"""Between a pprof file and samples that can be damaged. What no damage touches is kept."""
import gzip
from typing import Any

from ..messages import pprof_profile
from .stacks import KERNEL_MODULE, Frame, Frames, Sample

KERNEL_START = 0xffff << 48


def read(data: bytes) -> tuple[Any, list[Sample]]:
    """The profile without its samples, locations and functions; and the samples."""
    profile = pprof_profile()
    profile.ParseFromString(gzip.decompress(data))
    strings = [text.decode(errors="surrogateescape") for text in profile.string_table]
    modules = {mapping.id: strings[mapping.filename] for mapping in profile.mapping}
    functions = {function.id: function for function in profile.function}

    def frames_of(location: Any) -> list[Frame]:
        in_kernel = location.address >= KERNEL_START
        outer = Frame(module=KERNEL_MODULE if in_kernel else modules.get(location.mapping_id, ""),
                      address=location.address, mapping_id=location.mapping_id)
        return [outer._replace(function=strings[functions[line.function_id].name], inlined=i > 0,
                               file=strings[functions[line.function_id].filename], line=line.line)
                for i, line in enumerate(reversed(location.line))] or [outer]

    locations = {location.id: frames_of(location) for location in profile.location}

    def sample_of(sample: Any) -> Sample:
        labels = {strings[label.key]: strings[label.str] or label.num for label in sample.label}
        frames = tuple(frame for i in reversed(sample.location_id) for frame in locations[i])
        return Sample(frames, sample.value[0], labels.get("pid", 0), labels.get("tid", 0),
                      labels.get("thread_name", ""), sample.value[1] // sample.value[0])

    samples = [sample_of(sample) for sample in profile.sample]
    for table in "sample", "location", "function":
        profile.ClearField(table)
    return profile, samples


class Writer:
    def __init__(self, header: Any) -> None:
        self.profile = pprof_profile()
        self.profile.CopyFrom(header)
        self.strings = {text: index for index, text in enumerate(header.string_table)}
        self.mappings: dict[str, int] = {}
        self.functions: dict[tuple[str, str], int] = {}
        self.locations: dict[Frames, int] = {}

    def string(self, text: str) -> int:
        encoded = text.encode(errors="surrogateescape")
        if encoded not in self.strings:
            self.strings[encoded] = len(self.profile.string_table)
            self.profile.string_table.append(encoded)
        return self.strings[encoded]

    def mapping(self, frame: Frame) -> int:
        if frame.address or not frame.module:
            return frame.mapping_id
        if frame.module not in self.mappings:
            self.mappings[frame.module] = 1 + max((m.id for m in self.profile.mapping), default=0)
            self.profile.mapping.add(id=self.mappings[frame.module],
                                     filename=self.string(frame.module))
        return self.mappings[frame.module]

    def function(self, frame: Frame) -> int:
        key = frame.function, frame.file
        if key not in self.functions:
            self.functions[key] = len(self.functions) + 1
            self.profile.function.add(id=self.functions[key], name=self.string(frame.function),
                                      filename=self.string(frame.file))
        return self.functions[key]

    def location(self, run: Frames) -> int:
        """`run` is a frame and those inlined into it."""
        if run not in self.locations:
            self.locations[run] = len(self.locations) + 1
            lines = [{"function_id": self.function(frame), "line": frame.line}
                     for frame in reversed(run) if frame.function or len(run) > 1]
            self.profile.location.add(id=self.locations[run], mapping_id=self.mapping(run[0]),
                                      address=run[0].address, line=lines)
        return self.locations[run]

    def add(self, sample: Sample) -> None:
        starts = [i for i, frame in enumerate(sample.frames) if i == 0 or not frame.inlined]
        ids = [self.location(sample.frames[start:end])
               for start, end in zip(starts, [*starts[1:], len(sample.frames)])]
        self.profile.sample.add(
            location_id=ids[::-1], value=[sample.count, sample.count * sample.weight_ns],
            label=[{"key": self.string("pid"), "num": sample.pid},
                   {"key": self.string("tid"), "num": sample.tid},
                   {"key": self.string("thread_name"), "str": self.string(sample.thread_name)}])


def write(header: Any, samples: list[Sample]) -> bytes:
    writer = Writer(header)
    for sample in samples:
        if sample.count > 0:
            writer.add(sample)
    return bytes(writer.profile.SerializeToString())
