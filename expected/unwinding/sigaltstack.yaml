title: A signal handler runs on an alternate stack at a higher address
sources: [https://github.com/dotnet/runtime/pull/127071]
cause: >-
  Unwinders stop when the stack pointer falls, and samplers copy one stretch of stack. Profilers
  waive that rule at a signal frame, and read the interrupted stack as well.
builds: [gcc-no-fp, i386]
checks:
  - name: handler-sampled
    phase: handler
    stack: [on_alternate_stack, spin_in_handler]
  - name: interrupted-code-follows
    level: should
    needs: [unwind-tables]
    of: [spin_in_handler]
    stack: [signalled_thread, raise_signal, ..., on_alternate_stack, spin_in_handler]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    needs: [unwind-tables]
    of: [spin_in_handler]
    stack:
      - [signalled_thread, raise_signal, ..., on_alternate_stack, spin_in_handler]
      - [<error>, ..., spin_in_handler]
    or_counted: unwind.failed
