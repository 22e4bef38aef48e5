title: A thread runs Python in two interpreters, one below the other
sources: [https://github.com/bloomberg/pystack/pull/279]
cause: >-
  Only one interpreter of the runtime's list was read. Profilers look for the thread in each, and
  order its frames by where they lie on the native stack.
shows_on: [3.13]
checks:
  - name: guest-sampled
    phase: guest
    stack: [spin_in_guest]
  - name: host-sampled-beside-guest
    phase: host
    stack: [spin_in_host]
  - name: host-above-guest
    level: should
    of: [spin_in_guest]
    stack: [run_in_guest, ..., spin_in_guest]
