title: An interpreter execs a native program
cause: >-
  What was known of the interpreter outlived the exec, or went before its last samples were named.
  Profilers take the exec and the samples in the order of their times.
needs: [children]
checks:
  - name: interpreter-named
    phase: interpreted
    stack: [work_as_interpreter, ..., spin_before_exec]
  - name: native-program-named
    needs: [native-programs]
    phase: native
    stack: [main, spin_after_exec]
  - name: no-python-after-exec
    needs: [native-programs]
    of: [spin_after_exec]
    never: [work_as_interpreter]
