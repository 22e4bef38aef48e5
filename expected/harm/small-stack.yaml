title: The program works with little room left on its stacks
sources:
  - https://github.com/plasma-umass/coz/issues/110
  - https://github.com/grafana/pyroscope-dotnet/pull/177
  - https://github.com/tikv/pprof-rs/pull/276
cause: >-
  The kernel's signal frame and the unwinder take several kilobytes of whatever stack the thread is
  on. Profilers give each thread an alternate signal stack, and switch to a stack of their own
  inside the handler.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_with_room]
  - name: thread-stack-not-overrun
    level: should
    cause: >-
      The signal was handled on the thread's own stack. Profilers give each thread an alternate one.
    fact: bytes_past_thread_stack
    at_most: 0
  - name: roomy-alternate-stack-used
    cause: >-
      The thread had a roomy alternate stack, and the signal overran its own. Profilers install
      their handler with SA_ONSTACK.
    fact: bytes_past_stack_despite_alternate
    at_most: 0
  - name: alternate-stack-not-overrun
    level: should
    cause: >-
      The handler ran on a small alternate stack of the program's. Profilers switch to a stack of
      their own inside the handler.
    fact: bytes_past_alternate_stack
    at_most: 0
