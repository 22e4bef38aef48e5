title: A subroutine is called inside eval
runtime: perl
checks:
  - name: callers-kept
    phase: guarded
    stack: [outside, ..., inside]
