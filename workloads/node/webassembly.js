// JavaScript calls WebAssembly, which loops and then calls JavaScript. Its code lies outside the heap,
// its frames hold no function object, and a wrapper stands at each border.
/* global WebAssembly */
'use strict';

const flametest = require('flametest');

const SECTIONS = { names: 0, types: 1, imports: 2, functions: 3, exports: 7, code: 10 };
const [I32, FUNCTION, NOTHING] = [0x7f, 0x60, 0x40];
const [LOOP, END, BRANCH_IF, CALL, GET, TEE, CONSTANT, SUBTRACT] = [0x03, 0x0b, 0x0d, 0x10, 0x20, 0x22, 0x41, 0x6b];
const [CALL_BACK, COUNT_DOWN, ENTRY] = [0, 1, 2];

const sized = (...bytes) => [bytes.length, ...bytes]; // all are shorter than 128
const list = (...items) => [items.length, ...items.flat()];
const text = (string) => sized(...Buffer.from(string));
const section = (name, bytes) => [SECTIONS[name], ...sized(...bytes)];
const body = (...instructions) => sized(...list(), ...instructions, END);

// Each function takes one i32, and returns nothing.
function assemble() {
    const names = list([COUNT_DOWN, ...text('wasmCountDown')], [ENTRY, ...text('wasmEntry')]);
    return Uint8Array.from([
        ...Buffer.from('\0asm\x01\0\0\0'),
        ...section('types', list([FUNCTION, ...list(I32), ...list()])),
        ...section('imports', list([...text('host'), ...text('callBack'), 0, 0])),
        ...section('functions', list(0, 0)),
        ...section('exports', list([...text('wasmEntry'), 0, ENTRY])),
        ...section('code', list(
            body(LOOP, NOTHING, GET, 0, CONSTANT, 1, SUBTRACT, TEE, 0, BRANCH_IF, 0, END),
            body(GET, 0, CALL, COUNT_DOWN, GET, 0, CALL, CALL_BACK),
        )),
        ...section('names', [...text('name'), 1, ...sized(...names)]),
    ]);
}

function calledByWasm(turns) {
    flametest.spin(turns / 1000);
}

flametest.run((workload) => {
    workload.gate();
    const imports = { host: { callBack: calledByWasm } };
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(assemble()), imports);
    function callsWasm(rounds) {
        exports.wasmEntry(rounds * 1000);
    }
    workload.phase('wasm', callsWasm);
});
