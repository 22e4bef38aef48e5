title: The time is spent in kernel code outside the kernel's image
sources:
  - https://github.com/javierhonduco/lightswitch/pull/498
cause: >-
  /proc/kallsyms lists modules and BPF programs after the kernel's own symbols, in no order, and
  they come and go. Profilers sort the list, keep frames beyond _etext, and read it again for an
  address that they do not know.
needs: [kernel-frames]
checks:
  - name: kernel-time-sampled
    phase: even
    stack: [even_phase, ..., "*@kernel"]
  - name: even-program-named
    phase: even
    stack: [even_phase, ..., "*even_divider*@kernel"]
  - name: odd-program-named
    phase: odd
    stack: [odd_phase, ..., "*odd_divider*@kernel"]
