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

- case: go/all-stacks
  bug: samples are dropped while the world is stopped
  damage:
    - {drop: [runtime.Stack]}
  fails: dumping-sampled

- case: go/assembly
  bug: the frame pointer is trusted, and the routine's caller is skipped
  damage:
    - {remove: "workload/routines.WithFrame*"}
  fails: callers-kept

- case: go/build-id-outside-notes
  bug: the file is not found without its build id
  damage:
    - {unmap: "main.*"}
  fails: program-named

- case: go/call-lines
  bug: a return address is looked up as it stands
  damage:
    - {misplace: main.callFromThreeLines, lines: 1}
  fails: [first-call-on-its-line, second-call-on-its-line]

- case: go/callback-below-go
  bug: the walk ends in the C code
  damage:
    - {cut_callers: c_between}
  fails: [go-callers-of-callback, go-callers-of-c]

- case: go/child-process
  bug: the child's samples get its parent's pid
  damage:
    - {move: [main.workInChild], to: main}
  fails: child-has-own-pid

- case: go/closures
  bug: a closure's numbers are cut off
  damage:
    - {rename: "main.makeClosures.func*", to: main.makeClosures}
  fails: [first-has-its-name, second-has-its-name, nested-has-its-name]

- case: go/deep-recursion
  bug: the stack is cut at a limit, and passes for whole
  damage:
    - {keep_innermost: 64}
  fails: [whole-at-1500, whole-or-counted]

- case: go/deferred-calls
  bug: the walk ends at the panic
  damage:
    - {cut_callers: runtime.gopanic}
  fails: below-both-panics

- case: go/eintr
  bug: a waiting thread is signalled
  damage:
    - {fact: epoll_eintr, set: 3}
  fails: epoll-not-interrupted

- case: go/execution-trace
  bug: the profiler holds the tracer
  damage:
    - {harm: the program could not trace itself}
  fails: workload-survives

- case: go/frameless-leaf
  bug: the walk skips the leaf's caller
  damage:
    - {remove: main.callerOfLeaf}
  fails: caller-not-skipped

- case: go/collector-workers
  bug: the marking gets the frames of the goroutine that waits
  damage:
    - {insert: main.awaitCollections, before: runtime.gcDrain}
  fails: waiting-goroutine-not-blamed

- case: go/collector-assist
  bug: an assist loses its goroutine
  damage:
    - {cut_callers: "runtime.gcAssistAlloc.func*"}
  fails: [allocator-gets-its-time, assist-goes-to-the-allocator]

- case: go/generic-inlined
  bug: the inlined instance becomes a call of its own
  damage:
    - {insert: "main.swapTypes[go.shape.uint8,go.shape.string]", before: main.countDown}
  fails: one-frame-for-both-instances

- case: go/generic-instances
  bug: every instance gets the first one's name
  damage:
    - {rename: "main.mix[*]", to: "main.mix[go.shape.uint32]"}
  fails: wide-is-not-named-narrow

- case: go/inlined-calls
  bug: inlined calls are in reverse order
  damage:
    - {reverse: "main.scramble*"}
  fails: inlined-calls-in-order

- case: go/iter-pull
  bug: the producer is put below the consumer's frames
  damage:
    - {insert: main.consumeValues, before: main.produceValues}
  fails: stacks-not-joined

- case: go/labels
  bug: a sample whose labels cannot be read is dropped
  damage:
    - {drop: [main.workUnderLabels], portion: 0.5}
  fails: labelled-work-sampled

- case: go/line-directives
  bug: a function has one file for all its lines
  damage:
    - {misplace: main.generatedParser, file: line-directives.go}
  fails: each-call-in-its-file

- case: go/main-goroutine-exits
  bug: only the main thread is sampled
  damage:
    - {drop: [main.outliveMain]}
  fails: sampled-after-main-exit

- case: go/many-goroutines
  bug: a thread's outer frames are kept from the goroutine before
  damage:
    - {swap: [main.readerLoop, main.writerLoop], portion: 0.5}
  fails: [reader-on-its-own-stack, writer-on-its-own-stack]

- case: go/many-stacks
  bug: stacks whose hashes collide are dropped
  damage:
    - {drop: [main.walkPaths, ..., main.endOfOddPath]}
  fails: paths-sampled

- case: go/method-wrappers
  bug: a method is left out with its wrapper
  damage:
    - {remove: main.byValue.work}
  fails: value-receiver-named

- case: go/non-ascii-names
  bug: a name is read as Latin-1
  damage:
    - {rename: main.größeBerechnen, to: main.grÃ¶ÃŸeBerechnen}
  fails: names-kept

- case: go/own-cpu-profile
  bug: the program's own ticks count as samples
  damage:
    - {scale: [main.chainTop], by: 2}
  fails: work-sampled

- case: go/own-signals
  bug: the profiler's signal reaches the program
  damage:
    - {fact: foreign_signals, set: 20}
  fails: no-foreign-signals

- case: go/own-sigprof
  bug: the profiler's timers tick in the program's handler
  damage:
    - {fact: foreign_ticks, set: 20}
  fails: no-foreign-ticks

- case: go/own-sigprof-first
  bug: the profiler's start replaces the program's timer
  damage:
    - {fact: timer_kept, set: 0}
  fails: own-timer-kept

- case: go/preemption
  bug: the goroutine from before the switch is blamed
  damage:
    - {rename: main.secondRival, to: main.firstRival}
  fails: each-has-half

- case: go/process-churn
  bug: the profiler has no room left for Go processes
  damage:
    - {drop: [main.chainTop]}
  fails: sampled-afterwards

- case: go/range-over-func
  bug: the body is merged with its holder
  damage:
    - {rename: main.holdLoop-range1, to: main.holdLoop}
  fails: body-below-iterator

- case: go/reflection
  bug: the walk ends in the stub
  damage:
    - {cut_callers: reflect.makeFuncStub}
  fails: crosses-reflection

- case: go/short-threads
  bug: no brief thread lives until its first tick
  damage:
    - {drop: [main.briefThread]}
  fails: brief-threads-sampled

- case: go/signal-handler
  bug: the walk ends at the handler, and passes for whole
  damage:
    - {cut_callers: runtime.sigtramp}
  fails: handler-whole-or-counted

- case: go/sleepers
  bug: threads are sampled by the wall clock
  damage:
    - {replace: [main.spin], with: [main.sleepInKernel, syscall.Read], portion: 0.5}
  fails: sleepers-not-sampled

- case: go/stack-growth
  bug: the walk ends at morestack, and passes for whole
  damage:
    - {cut_callers: runtime.morestack}
  fails: [growth-goes-to-its-cause, whole-or-counted]

- case: go/table-absent
  bug: the profiler gives up on all Go files
  damage:
    - {unmap: "main.*"}
  fails: sound-program-sampled

- case: go/table-damaged
  bug: the profiler hangs in a table, and reports nothing afterwards
  damage:
    - {drop: [main.chainTop]}
  fails: sound-program-sampled

- case: go/table-absent
  bug: the samples of a file whose table cannot be read are dropped
  damage:
    - {drop: [...], process: damaged}
    - {scale: [...], by: 10}
  fails: damaged-copies-sampled

- case: go/table-damaged
  bug: the samples of a file whose table cannot be read are dropped
  damage:
    - {drop: [...], process: damaged}
    - {scale: [...], by: 10}
  fails: damaged-copies-sampled

- case: go/thread-bias
  bug: one thread gets the signals of another
  damage:
    - {rename: main.workOfSecond, to: main.workOfFirst}
  fails: [first-gets-its-time, second-gets-its-time]

- case: go/thread-churn
  bug: the process has run out of timers
  damage:
    - {drop: [main.chainTop]}
  fails: sampled-afterwards

- case: go/threads-before-attach
  bug: only the main thread is sampled
  damage:
    - {drop: [main.workOnEarlyThread]}
  fails: early-threads-sampled

- case: go/threads-before-start
  bug: only new threads get a timer
  damage:
    - {drop: [main.workOnEarlyThread]}
  fails: early-threads-sampled

- case: go/threads-of-c
  bug: only the runtime's own threads get a timer
  damage:
    - {drop: [main.enterFromC]}
  fails: callbacks-sampled
