title: JavaScript calls WebAssembly, which calls JavaScript
sources:
  - https://github.com/davidmarkclements/0x/pull/218
cause: >-
  A frame of WebAssembly or of a wrapper ended the walk, or was read as one of JavaScript. Profilers
  know such frames by their markers, and take their names from V8's events or the module.
shows_on: [24]
checks:
  - name: javascript-caller-kept
    phase: wasm
    stack: [callsWasm]
  - name: javascript-on-both-sides
    of: [calledByWasm]
    stack: [callsWasm, ..., calledByWasm]
  - name: wasm-functions-named
    level: should
    of: ["*wasmCountDown*"]
    stack: [callsWasm, ..., "*wasmEntry*", ..., "*wasmCountDown*"]
