title: Two Python stacks differ only in the name of one frame
sources: [https://github.com/grafana/alloy/pull/4425]
cause: >-
  Stacks were merged by a hash of their frames' files and addresses, and a Python frame has neither.
  Profilers put the function and the line into the key.
checks:
  - name: first-gets-its-time
    phase: first
    stack: [first_half]
  - name: second-gets-its-time
    phase: second
    stack: [second_half]
