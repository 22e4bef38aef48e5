title: Two Python functions of one file have the same name
cause: >-
  Functions were told apart by their name and file, so the second got the lines of the first.
  Profilers put the first line into the key.
checks:
  - name: both-sampled
    phase: both
    stack: [handle_request, ..., "spin_under_*"]
  - name: first-on-its-line
    needs: [lines]
    of: [spin_under_first]
    stack: [handle_request@line=first-definition]
  - name: second-on-its-line
    needs: [lines]
    of: [spin_under_second]
    stack: [handle_request@line=second-definition]
