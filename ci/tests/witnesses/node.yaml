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
