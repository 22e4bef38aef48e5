title: Two inlined functions share the time of one caller
cause: >-
  Stacks were merged by their functions before the inlined calls were looked up, so one sample's
  address named them all. Profilers tell stacks apart by their addresses.
checks:
  - name: caller-kept
    of: [holds_halves]
    stack: [main, holds_halves]
  - name: first-gets-its-time
    level: should
    needs: [names]
    phase: first
    stack: [holds_halves, first_half]
  - name: second-gets-its-time
    level: should
    needs: [names]
    phase: second
    stack: [holds_halves, second_half]
