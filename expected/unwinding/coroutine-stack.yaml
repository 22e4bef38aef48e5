title: Two coroutines switch stacks often
sources:
  - https://github.com/gperftools/gperftools/issues/1163
  - https://github.com/redpanda-data/seastar/pull/298
cause: >-
  The stack pointer is outside the thread's stack, and during a switch the unwind rules describe
  neither coroutine. Profilers take no bounds from the thread, and check each address before they
  read it.
checks:
  - name: coroutines-sampled
    phase: working
    stack: [[ping_coroutine, spin_in_ping], [pong_coroutine, spin_in_pong]]
  - name: coroutines-not-mixed
    of: ["spin_in_p?ng"]
    never:
      - [ping_coroutine, ..., spin_in_pong]
      - [pong_coroutine, ..., spin_in_ping]
