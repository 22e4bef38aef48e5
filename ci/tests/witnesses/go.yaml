- case: go/control
  bug: the walk skips the caller of the leaf
  damage:
    - {remove: main.chainMiddle}
  fails: [chain-sampled, chain-whole]

- case: go/stripped
  bug: only the symbol table is read
  damage:
    - {unmap: "main.*"}
  fails: named-from-the-runtime-table

- case: go/system-stack
  bug: the walk ends at the system stack
  damage:
    - {cut_callers: "runtime.systemstack*"}
  fails: goroutine-frames-kept

- case: go/cgo-call
  bug: the walk ends where the stacks change
  damage:
    - {cut_callers: c_entry}
  fails: go-callers-of-c

- case: go/nested-callback
  bug: the thread is taken to be in C
  damage:
    - {replace: [main.spin], with: [runtime._ExternalCode]}
  fails: callback-has-its-go-stack

- case: go/callback-storm
  bug: the profiler's writer panics
  damage:
    - {harm: the program panicked}
  fails: workload-survives

- case: go/signal-in-clock
  bug: the time goes to no Go function
  damage:
    - {keep_innermost: 1}
  fails: time-goes-to-the-caller

- case: go/recover-after-fault
  bug: the walk ends at the panic
  damage:
    - {cut_callers: runtime.sigpanic}
  fails: crosses-the-panic
