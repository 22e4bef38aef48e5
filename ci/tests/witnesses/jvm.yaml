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
