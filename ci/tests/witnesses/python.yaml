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
