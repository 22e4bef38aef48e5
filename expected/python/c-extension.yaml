title: Python calls C, and C calls Python
sources:
  - https://github.com/benfred/py-spy/issues/634
  - https://github.com/benfred/py-spy/issues/673
cause: >-
  One native frame of the interpreter was assumed for each Python frame. Profilers give each native
  frame all the Python frames up to the one that entered the interpreter there.
checks:
  - name: python-callers-of-c
    phase: in-c
    stack: [ping, ..., pong, ..., ping]
  - name: python-on-both-sides-of-c
    phase: called-back
    stack: [through_c, ..., called_back]
  - name: c-below-python
    needs: [native-frames]
    of: [pong]
    stack: [ping, ..., pong, ..., ping, ..., extension_entry, extension_spin]
  - name: c-between-python
    needs: [native-frames]
    of: [called_back]
    stack: [through_c, ..., extension_call_back, ..., called_back]
