title: A Python function's line table is long, and jumps far both ways
sources: [https://github.com/benfred/py-spy/issues/190]
cause: >-
  Only the start of the line table was read, or a large or negative step in it was misread. Its
  format changed in 3.10 and again in 3.11.
shows_on: [3.9, "3.10"]
checks:
  - name: padded-function-sampled
    phase: padded
    stack: [padded_function, ..., spin_after_padding]
  - name: line-after-padding
    needs: [lines]
    of: [spin_after_padding]
    stack: [padded_function@line=after-padding]
