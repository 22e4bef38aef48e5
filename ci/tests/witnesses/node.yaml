- case: node/control
  bug: the walk skips the caller of the leaf
  damage:
    - {remove: chainMiddle}
  fails: chain-sampled

- case: node/builtins-without-tables
  bug: the walk ends where no table covers an address
  damage:
    - {cut_callers: spinInterpreted}
  fails: [crosses-the-builtin, reaches-the-start]

- case: node/renamed-binary
  bug: the process is not known as Node
  damage:
    - {unmap: "chain*"}
  fails: javascript-named

- case: node/workers-before-attach
  bug: only one isolate is read
  damage:
    - {unmap: secondWorkerLoop}
  fails: second-worker-sampled

- case: node/workers-after-attach
  bug: a worker's own workers are not followed
  damage:
    - {drop: [nestedWorkerLoop]}
  fails: nested-worker-sampled

- case: node/worker-options
  bug: the worker does not inherit the profiler
  damage:
    - {drop: [configuredWorkerLoop]}
  fails: configured-worker-sampled

- case: node/workers-come-and-go
  bug: the end of a worker stops the main thread's sampling
  damage:
    - {drop: [loopAfterWorkers]}
  fails: main-thread-still-sampled

- case: node/thread-pool
  bug: the pool's ticks get the main thread's stack
  damage:
    - {replace: [pool_spin], with: [loopBesidePool, spin]}
  fails: [main-thread-not-blamed, pool-sampled]

- case: node/idle-event-loop
  bug: the last stack is repeated while the loop sleeps
  damage:
    - {scale: [burstOfWork], by: 2}
  fails: bursts-sampled

- case: node/child-spawn
  bug: only direct children are followed
  damage:
    - {drop: [shellsChildLoop]}
  fails: shells-child-sampled

- case: node/child-fork
  bug: the second child's profile replaces the first's
  damage:
    - {drop: [forkedChildLoop]}
  fails: forked-child-sampled

- case: node/child-exits
  bug: names are read after the exit
  damage:
    - {unmap: loopAndVanish}
  fails: vanished-code-named

- case: node/execve
  bug: the perf map is read only at the end
  damage:
    - {unmap: loopBeforeExec}
  fails: first-image-named

- case: node/process-exit
  bug: nothing is written
  damage:
    - {drop: [loopBeforeExit]}
  fails: work-sampled

- case: node/code-churn
  bug: a full table takes no new functions
  damage:
    - {unmap: loopAfterChurn}
  fails: sampled-afterwards

- case: node/many-functions
  bug: only the first thousand functions get names
  damage:
    - {unmap: "handler*", portion: 0.5}
  fails: handlers-named

- case: node/async-functions
  bug: a resumed function is shown below the one that ran before it
  damage:
    - {insert: fetchRecord, before: recoverRecord}
  fails: tasks-kept-apart

- case: node/timers-and-promises
  bug: callbacks from the loop's own phases are dropped as idle
  damage:
    - {drop: [calledByPoll]}
    - {drop: [calledByTimer]}
    - {drop: [calledByImmediate]}
  fails: callbacks-sampled

- case: node/generators
  bug: the walk stops at the builtin that resumes
  damage:
    - {cut_callers: innerProducer}
  fails: generators-sampled

- case: node/classes
  bug: a derived constructor's frame is skipped
  damage:
    - {remove: RoundShape}
  fails: constructors-in-order

- case: node/nested-names
  bug: a name that lies in the scope is not read
  damage:
    - {rename: innerClosure, to: ""}
  fails: named-functions-in-order

- case: node/equal-names
  bug: a function whose name is taken gets no entry
  damage:
    - {remove: "*handleEvent", in: [leafOfKeyboard]}
  fails: keyboard-seen

- case: node/long-names
  bug: a sample with a name that does not fit is dropped
  damage:
    - {drop: [belowLongNames]}
  fails: frames-around-kept

- case: node/names-outside-ascii
  bug: Latin-1 is taken for UTF-8
  damage:
    - {rename: größeÄndern, to: "gr??e?ndern"}
  fails: one-byte-name-right

- case: node/paths-outside-ascii
  bug: a frame whose file has a wide name is lost
  damage:
    - {remove: relayCall, in: [belowWidePath]}
  fails: both-modules-named

- case: node/cons-strings
  bug: a frame whose file has a name in parts is lost
  damage:
    - {remove: relayCall, in: [belowSum]}
  fails: both-scripts-named

- case: node/eval
  bug: a frame without a file is dropped
  damage:
    - {remove: madeByEval}
  fails: evaluated-functions-named

- case: node/vm-contexts
  bug: the walk ends at the entry into the context
  damage:
    - {cut_callers: insideSandbox}
  fails: both-contexts-shown

- case: node/code-cache
  bug: cached code is never announced
  damage:
    - {unmap: "cached*"}
  fails: cached-functions-named

- case: node/es-modules
  bug: functions of modules have no names
  damage:
    - {unmap: defaultExport}
  fails: module-functions-named

- case: node/source-maps
  bug: the map is applied one line off
  damage:
    - {rename: minifiedInner, to: originalOuter, in: [belowGoodMap]}
  fails: mapped-or-not

- case: node/tier-baseline
  bug: code of this kind has no name
  damage:
    - {unmap: "baseline*"}
  fails: compiled-functions-named

- case: node/tier-maglev
  bug: code of this kind has no name
  damage:
    - {unmap: "maglev*"}
  fails: compiled-functions-named

- case: node/optimised-positions
  bug: the frame is misread, and has no name
  damage:
    - {unmap: keepIntegers}
  fails: optimised-function-named

- case: node/on-stack-replacement
  bug: code for a loop has no name
  damage:
    - {unmap: replacedLoop}
  fails: replaced-function-named

- case: node/inlined-leaf
  bug: the inlined function replaces the one that holds it
  damage:
    - {rename: holdsTheLoop, to: inlinedLoop}
  fails: holder-sampled

- case: node/deoptimisation
  bug: code that was given up has no name
  damage:
    - {unmap: losesItsCode, in: [whileDoomed]}
  fails: function-named-throughout

- case: node/gc-moves-code
  bug: names are lost at the first collection
  damage:
    - {unmap: "moved*", portion: 0.75}
  fails: moved-functions-named

- case: node/gc-flushes-code
  bug: an address keeps its first name
  damage:
    - {rename: "blueCode*", to: greyCode0}
  fails: [generations-named, no-stale-names]

- case: node/gc-time
  bug: samples in C++ lose their JavaScript callers
  damage:
    - {cut_callers: "*Heap::*"}
  fails: collections-sampled

- case: node/exceptions
  bug: samples in the runtime are dropped
  damage:
    - {drop: [throwError]}
  fails: throwing-sampled

- case: node/deep-recursion
  bug: a stack that is too deep is dropped
  damage:
    - {drop: [loopAtBottom]}
  fails: leaf-kept

- case: node/stack-overflow
  bug: a stack that is too large is dropped
  damage:
    - {drop: [loopAtLimit]}
  fails: sampled-at-the-limit

- case: node/many-arguments
  bug: the walk ends silently at a large frame
  damage:
    - {cut_callers: takesMany}
  fails: [whole-or-marked, whole]

- case: node/regexp
  bug: a sample in that code has no callers
  damage:
    - {replace: [matchText], with: ["*"]}
  fails: callers-of-the-match

- case: node/webassembly
  bug: the walk ends at the wrapper
  damage:
    - {cut_callers: calledByWasm}
  fails: javascript-on-both-sides

- case: node/builtin-callbacks
  bug: the walk ends at the innermost entry from C++
  damage:
    - {cut_callers: calledByStringify}
  fails: callbacks-in-order

- case: node/native-addon
  bug: the walk ends at the addon
  damage:
    - {cut_callers: addon_entry}
  fails: [javascript-caller-kept, javascript-on-both-sides]

- case: node/own-profiler
  bug: the end of the program's profile stops the sampling
  damage:
    - {drop: [afterOwnProfiler]}
  fails: sampled-afterwards

- case: node/own-debugger
  bug: the walk ends in the inspector's frames
  damage:
    - {cut_callers: whilePaused}
  fails: paused-function-kept

- case: node/own-sigprof
  bug: the profiler's ticks go to the program's listener
  damage:
    - {drop: [underListener]}
    - {fact: foreign_signals, set: 200}
  fails: [sampled-under-own-listener, no-foreign-signals]

- case: node/own-signals
  bug: the profiler keeps SIGUSR2 for itself
  damage:
    - {fact: lost_signals, set: 1}
  fails: own-signals-arrive

- case: node/own-async-hooks
  bug: the profiler's context replaces the program's
  damage:
    - {harm: request a woke up as undefined}
  fails: workload-survives

- case: node/own-stack-traces
  bug: stacks are cut at the program's limit
  damage:
    - {keep_innermost: 1}
  fails: deeper-than-the-limit

- case: node/own-globals
  bug: sampling waits for a timer that never fires
  damage:
    - {drop: [underFakeClocks]}
  fails: sampled-without-clocks
