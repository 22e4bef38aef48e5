- case: lifecycle/main-thread-exit
  bug: the mappings are read through the zombie leader, so the late library is unknown
  damage:
    - {cut_callers: "*@libcrypto.so*"}
    - {unmap: "*@libcrypto.so*"}
  fails: [late-library-seen, late-library-unwound]
- case: lifecycle/main-thread-exit
  bug: the process is forgotten when its leader exits
  damage:
    - {drop: [orphan_worker]}
  fails: [sampled-after-main-exit, late-library-seen]
- case: lifecycle/attach-after-main-exit
  bug: the zombie leader has no mappings, so only code that is mapped later gets names
  damage:
    - {unmap: "*@attach-after-main-exit*"}
  fails: [sampled-after-main-exit, late-library-unwound]
- case: lifecycle/threads-before-attach
  bug: only the thread whose id is the pid is sampled
  damage:
    - {drop: [ft_thread_main]}
  fails: [first-thread-sampled, second-thread-sampled, third-thread-sampled]
- case: lifecycle/threads-after-attach
  bug: new threads inherit no event
  damage:
    - {drop: [ft_thread_main]}
  fails: [second-generation-sampled, third-generation-sampled]
- case: lifecycle/threads-exit-early
  bug: a thread that has exited gets no names
  damage:
    - {unmap: "*", in: [exiting_thread]}
  fails: exited-threads-sampled
- case: lifecycle/short-lived-process
  bug: the mappings are read after the process has gone
  damage:
    - {unmap: "*", process: child}
  fails: brief-processes-named
- case: lifecycle/fork-no-exec
  bug: the child inherits no mappings
  damage:
    - {unmap: "*", process: child}
  fails: child-sampled
- case: lifecycle/fork-no-exec
  bug: the child's samples are filed under its parent
  damage:
    - {move: [work_in_child], to: main}
  fails: child-has-own-pid
- case: lifecycle/exec-new-image
  bug: the mappings from before the exec stay in use
  damage:
    - {rename: spin_in_second_image, to: spin_in_first_image}
  fails: [first-image-named, second-image-named]
- case: lifecycle/exec-from-thread
  bug: the thread keeps its old id
  damage:
    - {move: [spin_after_exec_from_thread], to: stranger}
  fails: pid-kept
- case: lifecycle/vfork-parent
  bug: a return address in a register ends the walk
  damage:
    - {cut_callers: "*vfork"}
  fails: vfork-keeps-callers
- case: lifecycle/pid-namespace
  bug: the pid is looked up in the /proc of the wrong namespace
  damage:
    - {unmap: "*", process: contained}
  fails: contained-process-named
- case: lifecycle/pid-reuse
  bug: symbols and the process's name are cached by pid alone
  damage:
    - {name_thread: [spin_in_second_image], to: first-owner}
    - {rename: spin_in_second_image, to: spin_in_first_image}
  fails: [second-owner-named, second-owner-has-own-name]
- case: lifecycle/thread-rename
  bug: a thread keeps its first name
  damage:
    - {name_thread: [renaming_thread], to: old-name}
  fails: new-name-shown
- case: lifecycle/many-threads
  bug: the descriptors run out before the last thread has its event
  damage:
    - {drop: [spin_in_last_of_many]}
  fails: last-thread-sampled
- case: lifecycle/non-dumpable
  bug: reading the mappings is refused
  damage:
    - {unmap: "*"}
  fails: non-dumpable-process-named

- case: lifecycle/thread-names
  bug: every thread gets the name of its process
  damage:
    - {name_thread: [...], to: thread-names}
  fails: [reader-has-own-name, writer-has-own-name]
- case: lifecycle/idle-threads-before-attach
  bug: threads that sleep are shown as busy
  damage:
    - {replace: [spin_in_oldest], with: [stay_idle, pause], portion: 0.5}
  fails: idle-threads-not-busy

- case: lifecycle/after-non-dumpable
  bug: the profiler has lost its capabilities
  damage:
    - {drop: [spin_in_open_child]}
  fails: next-process-named
