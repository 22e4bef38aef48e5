title: An interpreter execs an interpreter
sources: [https://github.com/benfred/py-spy/issues/402]
cause: >-
  The address of the interpreter's state was kept across the exec. Profilers look for the
  interpreter anew when a process execs.
needs: [children]
checks:
  - name: first-image-sampled
    phase: before
    stack: [work_as_first_image, ..., spin_before_exec]
  - name: second-image-sampled
    phase: after
    stack: [spin_after_exec]
