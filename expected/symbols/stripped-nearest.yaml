title: A nameless function follows an exported one in a stripped library
sources:
  - https://github.com/iovisor/bcc/pull/4158
  - https://github.com/coroot/coroot-node-agent/issues/262
  - https://github.com/namhyung/uftrace/issues/1290
cause: >-
  The look-up took the last symbol before the address and ignored its size. Profilers check that the
  symbol covers the address, and otherwise show the module and the offset.
checks:
  - name: stripped-library-sampled
    phase: nameless
    stack: [enter_stripped_library]
  - name: idle-function-not-blamed
    needs: [names]
    of: [enter_stripped_library]
    never: [exported_but_idle]
  - name: nameless-frame-kept
    level: should
    of: [enter_stripped_library]
    stack: [main, enter_stripped_library, "*", $]
