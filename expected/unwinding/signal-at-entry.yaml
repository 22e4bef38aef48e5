title: A signal interrupts the first instruction of a function
cause: >-
  Return addresses are looked up one byte back, but the address in a signal frame is exact.
  Profilers leave it as it is when the frame below has the S augmentation, or is the trampoline.
checks:
  - name: handler-sampled
    phase: handler
    stack: [on_fault, spin_in_handler]
  - name: neighbour-not-named
    needs: [call-sites]
    of: [spin_in_handler]
    never: [function_before]
  - name: interrupted-code-follows
    needs: [unwind-tables]
    of: [spin_in_handler]
    stack: [main, call_faulting_function, "*", ..., on_fault, spin_in_handler]
