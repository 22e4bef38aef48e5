- case: python/control
  bug: the walk skips the caller of the leaf
  damage:
    - {remove: chain_middle}
  fails: chain-sampled

- case: python/c-extension
  bug: one Python frame is taken for each native frame of the interpreter
  damage:
    - {remove: pong}
  fails: python-callers-of-c

- case: python/c-extension
  bug: native frames are kept only below the innermost Python frame
  damage:
    - {remove: extension_call_back}
  fails: c-between-python

- case: python/generator-throw
  bug: the generators that throw passes over are left out
  damage:
    - {remove: middle_generator, in: [spin_when_thrown]}
  fails: chain-after-throw

- case: python/generator-two-callers
  bug: the callers of the generator come from a cache
  damage:
    - {rename: second_caller, to: first_caller}
  fails: second-caller-shown

- case: python/gil-released
  bug: only the holder of the GIL is sampled
  damage:
    - {drop: [released_thread]}
  fails: others-get-their-time

- case: python/exit-before-naming
  bug: the names are read after the process has gone
  damage:
    - {unmap: spin_and_vanish}
  fails: vanished-code-named

- case: python/fork
  bug: the child is not known as an interpreter
  damage:
    - {remove: spin_in_child}
  fails: child-has-python-frames

- case: python/exec-native
  bug: the last Python frames are kept for the new program
  damage:
    - {insert: work_as_interpreter, before: spin_after_exec}
  fails: no-python-after-exec

- case: python/code-reused
  bug: names are cached by the address of the code
  damage:
    - {rename: other_tenant, to: first_tenant}
  fails: other-named

- case: python/deep-recursion
  bug: the stack is cut without a mark
  damage:
    - {keep_innermost: 128}
  fails: whole-or-marked

- case: python/threads-before-attach
  bug: only the head of the list of threads is read
  damage:
    - {drop: [second_thread]}
  fails: older-thread-sampled

- case: python/threads-after-attach
  bug: only the threads of the threading module are sampled
  damage:
    - {drop: [bare_thread]}
  fails: bare-thread-sampled

- case: python/thread-id-reused
  bug: a later thread is looked up as the first, which has gone
  damage:
    - {drop: [odd_thread]}
  fails: odd-threads-sampled

- case: python/sleeping-threads
  bug: a waiting thread is sampled too
  damage:
    - {replace: [spin_among_sleepers], with: [asleep_on_lock], portion: 0.5}
  fails: sleepers-not-sampled

- case: python/competing-threads
  bug: the main thread gets the samples of both
  damage:
    - {replace: [right_rival], with: [left_rival, shared_step, spin_for_left]}
  fails: [main-thread-gets-its-time, other-thread-gets-its-time]

- case: python/native-thread
  bug: the state of the thread's first call is kept
  damage:
    - {drop: [called_from_c], portion: 0.85}
  fails: guest-sampled

- case: python/fork-from-thread
  bug: the child's thread is not found by its old id
  damage:
    - {drop: [spin_in_child]}
  fails: child-keeps-its-callers

- case: python/child-through-shell
  bug: the search for children stops at the shell
  damage:
    - {drop: [spin_in_grandchild]}
  fails: grandchild-sampled

- case: python/multiprocessing-workers
  bug: a new interpreter is not followed
  damage:
    - {drop: [spin_in_spawned]}
  fails: spawned-worker-sampled

- case: python/multiprocessing-workers
  bug: the server's children are not followed
  damage:
    - {drop: [spin_in_served]}
  fails: served-worker-sampled

- case: python/exec-python
  bug: the old interpreter's addresses are read
  damage:
    - {drop: [spin_after_exec]}
  fails: second-image-sampled

- case: python/code-churn
  bug: the table of functions is full, and later ones get no name
  damage:
    - {unmap: spin_after_churn}
  fails: sampled-afterwards

- case: python/equal-depth
  bug: stacks of one depth become the first of them
  damage:
    - {rename: second_half, to: first_half}
  fails: [first-gets-its-time, second-gets-its-time]

- case: python/asyncio-tasks
  bug: the running function is put under the other task
  damage:
    - {rename: right_task, to: left_task}
  fails: [right-under-its-task, tasks-kept-apart]

- case: python/nested-names
  bug: a wrapper gets the name of what it wraps
  damage:
    - {rename: "*wrapper_closure", to: wrapped_function}
  fails: each-kind-named

- case: python/generated-names
  bug: only the end of a name is in the key
  damage:
    - {rename: "put_handler_*", to: get_handler_for_users_again}
  fails: other-start-named

- case: python/equal-names
  bug: the second function gets the lines of the first
  damage:
    - {rename: handle_request, to: handle_request@line=first-definition}
  fails: second-on-its-line

- case: python/long-names
  bug: a sample with too long a name is dropped
  damage:
    - {drop: [spin_under_huge]}
  fails: sampled-under-huge-name

- case: python/long-names
  bug: a frame with too long a name is passed over
  damage:
    - {remove: "*yyyyyyyy*"}
  fails: huge-name-keeps-its-frame

- case: python/non-ascii-names
  bug: a sample with a text of two bytes a character is dropped
  damage:
    - {drop: [spin_under_two_bytes]}
  fails: ucs-2-named

- case: python/non-ascii-names
  bug: Latin-1 is passed on as UTF-8
  damage:
    - {rename: größe_ändern, to: gr}
  fails: latin-1-named

- case: python/non-ascii-paths
  bug: a path of wide characters is cut at its first zero byte
  damage:
    - {misplace: moved_function, file: /, in: [spin_in_ucs_2]}
  fails: file-named

- case: python/non-ascii-paths
  bug: a path that cannot be encoded loses the sample
  damage:
    - {drop: [spin_in_raw_bytes]}
  fails: sampled-with-raw-bytes

- case: python/odd-names
  bug: an empty text loses the sample
  damage:
    - {drop: [spin_under_empty]}
  fails: sampled-under-empty-texts

- case: python/odd-names
  bug: a frame without a path is taken for a shim
  damage:
    - {remove: pathless_function}
  fails: pathless-frame-kept

- case: python/short-line-table
  bug: the sampler dies at the end of the table
  damage:
    - {drop: [...], portion: 0.9}
  fails: [sampled-without-a-line, sampled-afterwards]

- case: python/long-line-table
  bug: a step backwards is read as one forwards
  damage:
    - {misplace: padded_function, lines: 256}
  fails: line-after-padding

- case: python/init-shim
  bug: the hidden frame is shown
  damage:
    - {double: "*__init__"}
  fails: constructor-shown-once

- case: python/builtin-callbacks
  bug: the walk stops at the first shim frame
  damage:
    - {cut_callers: innermost_generator}
  fails: whole-across-entries

- case: python/garbage-collection
  bug: no sample is taken during a collection
  damage:
    - {drop: [walk_heap], portion: 0.9}
  fails: collector-gets-its-time

- case: python/exceptions
  bug: frames that an exception left stay on the stack
  damage:
    - {insert: raise_from_depth, before: spin_in_handler}
  fails: left-frames-gone

- case: python/subinterpreter
  bug: only the main interpreter is read
  damage:
    - {cut_callees: run_in_guest}
  fails: guest-sampled

- case: python/subinterpreter
  bug: only the thread's first state is read
  damage:
    - {cut_callers: spin_in_guest}
  fails: host-above-guest

- case: python/perf-trampoline
  bug: the Python frames end with the native stack
  damage:
    - {cut_callers: spin_behind_stubs}
  fails: callers-beyond-stubs

- case: python/import-time
  bug: the walk stops in the frozen importer
  damage:
    - {cut_callers: "<module>"}
  fails: module-body-sampled

- case: python/own-timers
  bug: the program's handler replaces the profiler's
  damage:
    - {drop: [spin_with_late_timers]}
  fails: sampled-with-late-timers

- case: python/own-timers
  bug: the profiler's timer goes on sending its signal
  damage:
    - {fact: foreign_ticks, set: 50}
  fails: no-foreign-ticks

- case: python/own-hooks
  bug: the program's hook replaces the profiler's
  damage:
    - {drop: [spin_with_late_hooks]}
  fails: sampled-with-late-hooks

- case: python/own-hooks
  bug: the profiler takes the hook back
  damage:
    - {fact: calls_missed, set: 12}
  fails: hooks-see-every-call

- case: python/own-monitoring
  bug: the profiler turns off the program's events
  damage:
    - {fact: lines_missed, set: 12}
  fails: tools-see-every-line

- case: python/own-faulthandler
  bug: the program's handler gets the profiler's fault
  damage:
    - {harm: it died of SIGSEGV}
  fails: workload-survives

- case: python/own-faulthandler
  bug: the profiler's handler swallows a real fault
  damage:
    - {fact: crashes_unreported, set: 1}
  fails: crashes-reported

- case: python/own-wakeup-fd
  bug: a signal is swallowed while the thread is stopped
  damage:
    - {fact: signals_lost_or_doubled, set: 1}
  fails: each-signal-arrives-once

- case: python/signal-handler
  bug: the walk stops at the handler
  damage:
    - {cut_callers: handle_signal}
  fails: handler-above-interrupted-frame

- case: python/recursion-limit
  bug: the profiler's handler exceeds the limit
  damage:
    - {fact: recursion_errors, set: 9}
  fails: no-recursion-error

- case: python/locals-released
  bug: the sampled frames are kept until the profile is written
  damage:
    - {fact: still_alive, set: 40}
  fails: variables-freed

- case: python/fork-storm
  bug: a child waits for ever for an inherited lock
  damage:
    - {harm: it hung}
  fails: workload-survives

- case: python/thread-churn
  bug: a sample is dropped if any thread ends while it is taken
  damage:
    - {drop: [spin_beside_churn], portion: 0.9}
  fails: sampled-beside-churn

- case: python/brief-threads
  bug: a thread ends before the profiler has noticed it
  damage:
    - {drop: [brief_thread], portion: 0.8}
  fails: brief-threads-sampled

- case: python/mount-namespace
  bug: the interpreter's file is not found, so there are no Python frames
  damage:
    - {remove: spin_in_container}
  fails: contained-interpreter-sampled

- case: python/subinterpreter-before-attach
  bug: only the interpreter that heads the list at the attach is read
  damage:
    - {drop: [spin_in_old_host]}
  fails: host-sampled

- case: python/abandoned-thread-state
  bug: the threads before the one that has gone stay stopped
  damage:
    - {harm: a thread never ran again}
  fails: workload-survives

- case: python/slow-start
  bug: the profiler gives up on the process
  damage:
    - {drop: [spin_after_slow_start]}
  fails: sampled-once-started
