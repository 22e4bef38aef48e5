title: A stack is deeper than any limit
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  The walk ends at the last frame that fits, or at the end of the copied stack, and that passes for
  the root or for a failed read. Profilers tell their own limit from a fault, and count it.
checks:
  - name: leaf-kept
    phase: deep
    stack: ["recurse{16}", spin_at_bottom]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    of: [spin_at_bottom]
    stack: [[main, recurse, ..., spin_at_bottom], [<error>, ..., spin_at_bottom]]
    or_counted: unwind.failed
  - name: reason-counted
    level: should
    phase: deep
    counter: unwind.truncated
