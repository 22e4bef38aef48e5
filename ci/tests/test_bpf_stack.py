"""The BPF program's stack fits Linux 6.1, which counts it more strictly than later kernels."""
import re
from collections import defaultdict

import pytest

from support import BUILD, need_tool, run

OBJECT = BUILD / "obj/bpf/sampler.bpf.o"
LIMIT = 512
FRAME_UNIT = 32
INSTRUCTION_BYTES = 8


def read_functions():
    """Each function's bytes of stack, and the functions that it calls or hands to a helper."""
    text = run("llvm-objdump", "--disassemble", "--reloc", OBJECT).stdout
    sizes, callees, starts = {}, {}, defaultdict(dict)
    for section, code in re.findall(r"of section (\S+):\n(.*?)(?=Disassembly|\Z)", text, re.S):
        parts = re.split(r"^([0-9a-f]+) <(?!LBB)(\w+)>:$", code, flags=re.M)
        for start, name, body in zip(parts[1::3], parts[2::3], parts[3::3]):
            starts[section][int(start, 16)] = name
            offsets = re.findall(r"(?:r10 - |= r10\n.*\+= -)(\w+)", body)
            sizes[name] = max((int(offset, 0) for offset in offsets), default=1)
            callees[name] = set(re.findall(r"R_BPF_64_32\s+(\w+)", body))
            callees[name] |= {int(offset, 0) for offset in
                              re.findall(r"= (\w+) ll\n.*R_BPF_64_64\s+\.text", body)}
            callees[name] |= {(int(index, 0) + 1) * INSTRUCTION_BYTES for index in
                              re.findall(r"call (\S+)\n.*R_BPF_64_32\s+\.text", body)}
            local_calls = re.findall(r"(\d+):\s+85 10 .*call (\S+)\n(?!.*R_BPF)", body)
            callees[name] |= {(int(index) + 1 + int(distance, 0)) * INSTRUCTION_BYTES
                              for index, distance in local_calls}
    return sizes, {name: {starts[".text"].get(callee, callee) for callee in called}
                   for name, called in callees.items()}


@pytest.mark.skipif(not OBJECT.exists(), reason="flametest-record is not built")
def test_the_deepest_calls_fit_the_stack():
    need_tool("llvm-objdump")
    sizes, callees = read_functions()

    def deepest(name):
        size, chain = max(map(deepest, callees[name]), default=(0, []))
        return size + -(-sizes[name] // FRAME_UNIT) * FRAME_UNIT, [f"{name}: {sizes[name]}", *chain]

    size, chain = deepest("take_sample")
    assert len(chain) > 2 and size <= LIMIT, chain
