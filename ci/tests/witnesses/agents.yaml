- case: agents/futile-rescan
  bug: each sample makes it read the mappings
  damage:
    - {counter: proc.parse_attempts, set: 200}
  fails: few-reads-of-the-mappings

- case: agents/attach-during-dlopen
  bug: a library that has gone keeps its address
  damage:
    - {rename: first_call, to: second_call}
  fails: not-named-from-the-other

- case: agents/attach-to-family
  bug: the child gets its parent's mappings
  damage:
    - {rename: spin_in_other_program, to: spin_in_parent}
  fails: child-named-from-its-own-program
