- case: jvm/control
  bug: the walk skips the caller of the leaf
  damage:
    - {remove: Main.chainMiddle}
  fails: [chain-sampled, chain-whole]

- case: jvm/jni-callback
  bug: native frames are kept only above the topmost Java frame
  damage:
    - {remove: native_middle}
  fails: c-between-them

- case: jvm/interface-dispatch
  bug: the frame pointer is followed where there is no frame
  damage:
    - {remove: Main.dispatchOften, portion: 0.5}
  fails: caller-never-skipped

- case: jvm/inlined-callee
  bug: a debug record of the dead branch is taken
  damage:
    - {replace: [Main.holder], with: [Main.holder, Main.neverRuns], portion: 0.5}
  fails: dead-branch-not-sampled

- case: jvm/interpreter-entry
  bug: the walk stops in a frame that is half built
  damage:
    - {keep_innermost: 1, portion: 0.6}
  fails: stacks-reach-compiled-code

- case: jvm/threads-before-attach
  bug: only the thread that passed the gate gets a timer
  damage:
    - {drop: [Main.spinInSecond]}
  fails: second-thread-sampled

- case: jvm/threads-after-attach
  bug: a thread's samples are freed with it
  damage:
    - {drop: [Main.spinBeforeThreadEnds]}
  fails: ended-thread-sampled

- case: jvm/short-threads
  bug: each thread starts a whole period afresh
  damage:
    - {drop: [Main.briefThread]}
  fails: brief-threads-sampled

- case: jvm/thread-churn
  bug: a signal in a thread's last moments reads its freed buffer
  damage:
    - {harm: the JVM crashed}
  fails: workload-survives

- case: jvm/ending-thread
  bug: the handler takes the thread's id from a record that the JVM has freed
  damage:
    - {harm: the JVM crashed}
  fails: workload-survives

- case: jvm/native-thread-attach
  bug: the handler wipes the thread's slot
  damage:
    - {harm: the thread's slot was wiped}
  fails: workload-survives

- case: jvm/thread-names
  bug: every thread gets the process's name
  damage:
    - {name_thread: [...], to: java}
  fails: [reader-has-own-name, writer-has-new-name]

- case: jvm/sleeping-threads
  bug: a thread that blocks in select counts as running
  damage:
    - {replace: [Main.spinAmongSleepers], with: [Main.waitForEver], portion: 0.5}
  fails: sleepers-not-sampled

- case: jvm/thread-bias
  bug: the signal favours one thread
  damage:
    - {scale: [Main.spinInRivalA], by: 2}
    - {drop: [Main.spinInRivalB]}
  fails: [thread-a-gets-its-time, thread-b-gets-its-time]

- case: jvm/main-thread-exit
  bug: sampling ends with the main thread
  damage:
    - {drop: [Main.spinAfterMainReturned]}
  fails: sampled-after-main-returned

- case: jvm/shutdown-hook
  bug: sampling stops when the shutdown begins
  damage:
    - {drop: [Main.spinInHook]}
  fails: hook-sampled

- case: jvm/exit-while-busy
  bug: the JVM crashes in its exit, before the profile is written
  damage:
    - {drop: [...]}
  fails: profile/not-empty

- case: jvm/child-processes
  bug: the child's exec is taken for the JVM's, whose methods are forgotten
  damage:
    - {rename: Main.spinAfterChildren, to: ""}
  fails: sampled-after-children

- case: jvm/child-jvm
  bug: the child is named by its parent's tables
  damage:
    - {rename: Main.spinInChild, to: Main.spinInParent}
  fails: child-has-java-frames

- case: jvm/class-churn
  bug: each class is held by a global reference
  damage:
    - {fact: classes_kept, set: 1}
  fails: classes-can-be-unloaded

- case: jvm/virtual-threads
  bug: the walk goes on through the barrier
  damage:
    - {replace: [Main.spinAfterParking], with: [jdk.internal.vm.Continuation.run, Cont returnBarrier, Main.descend, Main.spinAfterParking]}
  fails: not-joined-to-carrier

- case: jvm/lambdas
  bug: the walk stops at the generated class
  damage:
    - {cut_callers: "Main.lambda$applyLambda$*"}
  fails: lambda-sampled

- case: jvm/method-handles
  bug: the walk ends at the call of the handle
  damage:
    - {cut_callers: Main.callHandle}
  fails: caller-reached

- case: jvm/reflection
  bug: the walk ends at an entry frame
  damage:
    - {cut_callers: Main.firstCall}
  fails: first-call-whole

- case: jvm/class-initialiser
  bug: the walk ends in the JVM's own frames
  damage:
    - {cut_callers: "Main$Late.<clinit>"}
  fails: first-use-reached

- case: jvm/nested-classes
  bug: an inherited method is given to the class of its object
  damage:
    - {rename: "Main$Base.inherited", to: "Main$Outer$Inner.inherited"}
  fails: each-has-its-class

- case: jvm/overloads
  bug: a cache by name gives both the same signature
  damage:
    - {rename: Main.convert, to: "void Main.convert(long)"}
  fails: parameters-right-if-shown

- case: jvm/hidden-classes
  bug: a hidden class is unknown to the profiler
  damage:
    - {rename: "Main$Secret*.run", to: ""}
  fails: hidden-method-named

- case: jvm/class-loaders
  bug: the second class gets the first one's methods
  damage:
    - {replace: [Main.callNew], with: [Main.callNew, app.Plugin.run, app.Plugin.spinInOldVersion, flametest.Workload.spin]}
  fails: versions-not-mixed

- case: jvm/class-unloading
  bug: a reused address keeps its old name
  damage:
    - {replace: [Main.callLatter], with: [Main.callLatter, app.Plugin1.spinInFormer, flametest.Workload.spin]}
  fails: classes-not-mixed

- case: jvm/non-ascii-names
  bug: names are read as Latin-1
  damage:
    - {rename: Main.größe, to: Main.grÃ¶Ãe}
  fails: names-right

- case: jvm/tiers
  bug: the heap of code with counters is not searched
  damage:
    - {rename: Main.compiledQuickly, to: ""}
  fails: compiled-frames-shown

- case: jvm/on-stack-replacement
  bug: the frame that was replaced is shown too
  damage:
    - {double: "Main$Loop.run"}
  fails: one-frame-below-its-caller

- case: jvm/deoptimisation
  bug: the walk ends at the handler
  damage:
    - {cut_callers: Main.loadAndWork}
  fails: walk-passes-stale-frame

- case: jvm/exceptions
  bug: the walk ends in the JVM's own code
  damage:
    - {keep_innermost: 1, portion: 0.6}
  fails: stacks-reach-java

- case: jvm/null-checks
  bug: the profiler's handler absorbs the JVM's fault
  damage:
    - {harm: a read through null went on}
  fails: workload-survives

- case: jvm/stack-overflow
  bug: the handler's buffer runs into the guard pages
  damage:
    - {harm: the JVM crashed}
  fails: workload-survives

- case: jvm/deep-recursion
  bug: the stack is cut at 127 frames, and nothing says so
  damage:
    - {keep_innermost: 127}
  fails: [whole-at-1000, whole-or-counted]

- case: jvm/garbage-collection
  bug: samples in the JVM are dropped
  damage:
    - {drop: [Main.allocateOften], portion: 0.6}
  fails: allocations-reach-java

- case: jvm/intrinsic-stubs
  bug: the walk ends in the stub
  damage:
    - {keep_innermost: 1, in: [Main.hotChecksum]}
  fails: checksum-reaches-java

- case: jvm/copy-and-math-stubs
  bug: the stub's caller is skipped
  damage:
    - {remove: Main.copyOften}
  fails: callers-not-skipped

- case: jvm/type-check-stub
  bug: the frame pointer is followed out of the stub
  damage:
    - {remove: Main.classify, portion: 0.5}
  fails: caller-never-skipped

- case: jvm/safepoint-bias
  bug: samples are taken at the next safepoint
  damage:
    - {cut_callees: Main.hotCaller}
  fails: [loop-gets-its-time, next-safepoint-not-blamed]

- case: jvm/call-site-lines
  bug: the walk ends at an interpreted frame
  damage:
    - {cut_callers: Main.spinFromHead}
  fails: head-sampled

- case: jvm/own-signals
  bug: the profiler's signals reach the program's handler
  damage:
    - {drop: [Main.spinUnderHandlers]}
    - {fact: foreign_signals, set: 200}
  fails: [sampled-under-own-handlers, no-foreign-signals]

- case: jvm/own-signals-before-attach
  bug: the profiler replaces the program's handler
  damage:
    - {fact: lost_signals, set: 1}
  fails: own-signals-arrive

- case: jvm/own-recording
  bug: the profiler switches the recorder's sampler off
  damage:
    - {fact: own_samples, set: 0}
  fails: own-recording-has-samples

- case: jvm/stack-dumps
  bug: the JVM's walk meets a record that the profiler has patched
  damage:
    - {harm: a dump gave the main thread no stack}
  fails: workload-survives

- case: jvm/checked-jni
  bug: the JVM aborts at a field id that it does not know
  damage:
    - {harm: Instance field not found}
  fails: workload-survives

- case: jvm/class-redefinition
  bug: the walk ends at a method without an id
  damage:
    - {cut_callers: Main.redefineAndWork}
  fails: walk-passes-old-method

- case: jvm/files-out-of-reach
  bug: the hook of pthread_create calls itself
  damage:
    - {harm: the stack overflowed}
  fails: workload-survives

- case: jvm/redefined-then-unloaded
  bug: the dump follows a pointer to a method that has gone
  damage:
    - {harm: the JVM crashed}
  fails: workload-survives

- case: jvm/internal-thread
  bug: a thread that was not seen to start is not sampled
  damage:
    - {drop: [...], thread_name: VM Thread}
  fails: internal-thread-sampled
