title: A Python function has gaps, and statements of several lines
sources:
  - https://github.com/benfred/py-spy/issues/549
  - https://github.com/benfred/py-spy/issues/190
cause: >-
  The line table was read by another version's rules, or the instruction was counted in bytes where
  it is counted in code units. Its format changed in 3.10 and again in 3.11.
needs: [lines]
checks:
  - name: call-inside-a-statement
    phase: early
    stack: [long_function@line=python-early, ..., spin_for_early]
  - name: call-after-a-gap
    phase: late
    stack: [long_function@line=python-late, ..., spin_for_late]
  - name: leaf-on-its-line
    of: [spin_for_early]
    stack: [spin_for_early@line=python-leaf]
