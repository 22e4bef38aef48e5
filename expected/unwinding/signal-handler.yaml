title: Time is spent in a signal handler
sources:
  - https://github.com/zz85/profile-bee/pull/41
  - https://github.com/parca-dev/parca-agent/issues/793
cause: >-
  The trampoline's unwind rules are expressions that load every register from the context that the
  kernel saved. Profilers evaluate them, or recognise the trampoline and read that context.
builds: [gcc-no-fp, glibc-static, i386]
shows_on: [gcc-no-fp]
checks:
  - name: handler-sampled
    phase: handler
    stack: [on_signal, spin_in_handler]
  - name: interrupted-code-follows
    needs: [unwind-tables]
    of: [spin_in_handler]
    stack: [main, raise_signal, ..., on_signal, spin_in_handler]
