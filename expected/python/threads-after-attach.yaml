title: Python threads start after the attach, with and without the threading module
cause: >-
  The threads were listed once, or learnt of through the threading module, which does not know them
  all. Profilers read the interpreter's own list of threads for each sample.
checks:
  - name: registered-thread-sampled
    phase: registered
    stack: [registered_thread, ..., spin_in_registered]
  - name: bare-thread-sampled
    phase: bare
    stack: [bare_thread, ..., spin_in_bare]
  - name: maker-is-no-caller
    of: [spin_in_bare]
    never: [registered_thread]
