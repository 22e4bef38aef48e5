title: A return probe has replaced a return address with the kernel's trampoline
sources:
  - https://github.com/google/orbit/pull/299
  - https://github.com/dvc94ch/cargo-trace/issues/19
cause: >-
  The trampoline has no unwind rules, and hides the caller. Profilers take the real return address
  from the kernel's list for the thread, or report that the stack is cut.
checks:
  - name: leaf-sampled
    phase: probed
    stack: [probed_function, spin_under_probe, $]
  - name: caller-not-skipped
    of: [spin_under_probe]
    never: [main, probed_function]
  - name: whole-or-counted
    of: [spin_under_probe]
    stack:
      - [main, calls_probed, ..., probed_function]
      - [<error>, ..., probed_function]
    or_counted: unwind.failed
  - name: stack-whole
    level: should
    of: [spin_under_probe]
    stack: [main, calls_probed, probed_function, spin_under_probe]
