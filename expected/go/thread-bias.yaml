title: Three goroutines compete, and each is owed its own CPU time
sources:
  - https://github.com/golang/go/issues/14434
  - https://github.com/golang/go/issues/35057
cause: >-
  One timer served the whole process: the kernel gave its signal to some threads more than to
  others, and merged those that were pending. Profilers use a timer for each thread, as Go does from
  1.18, or sample each CPU.
parallel: true
checks:
  - name: first-gets-its-time
    phase: first
    stack: [main.workOfFirst]
  - name: second-gets-its-time
    phase: second
    stack: [main.workOfSecond]
  - name: third-gets-its-time
    phase: third
    stack: [main.workOfThird]
