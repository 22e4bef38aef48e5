title: Functions come out of a cache of bytecode
sources:
  - https://github.com/nodejs/node/issues/27346
  - https://github.com/nodejs/node/issues/27307
cause: >-
  Code was learnt only from the compiler's events. Profilers also take those that V8 sends when it
  loads a cache, or read the heap.
checks:
  - name: cached-functions-named
    phase: cached
    stack: [aboveCached, ..., cachedOuter, ..., cachedInner, ..., belowCached]
