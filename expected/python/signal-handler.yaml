title: Python works in a signal's handler
cause: >-
  The walk stopped where the interpreter had called the handler, or the profiler's own handler had
  to wait for it. Profilers follow the list of frames, which goes on to the interrupted one.
checks:
  - name: handler-above-interrupted-frame
    phase: handler
    stack: [interrupted_function, ..., handle_signal, ..., spin_in_handler]
