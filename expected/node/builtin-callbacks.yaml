title: Callbacks go through sort, replace, JSON.stringify and a proxy
cause: >-
  The walk ended at a builtin, or where C++ had entered JavaScript anew. Profilers follow the frame
  pointer through builtins, and go on above each entry.
shows_on: [22]
checks:
  - name: callbacks-in-order
    phase: callbacks
    stack: [callsSort, ..., calledBySort, ..., calledByReplace, ..., calledByStringify, ...,
            calledByProxy]
