title: JavaScript runs in the interpreter, below a builtin
sources:
  - https://github.com/parca-dev/parca-agent/pull/1836
cause: >-
  V8's builtins are in the node file, and its unwind tables leave them out. Profilers follow the
  frame pointer through them, and go back to the tables afterwards.
checks:
  - name: crosses-the-builtin
    phase: interpreted
    stack: [callThroughBuiltin, ..., spinInterpreted]
  - name: reaches-the-start
    needs: [native-frames, unwind-tables]
    of: [spinInterpreted]
    stack: ["__libc_start_*", ..., callThroughBuiltin, ..., spinInterpreted]
