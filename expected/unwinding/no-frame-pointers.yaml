title: Five calls deep without frame pointers
sources:
  - https://github.com/grafana/pyroscope/issues/1970
  - https://github.com/libbpf/libbpf-bootstrap/issues/212
  - https://github.com/zz85/profile-bee/issues/14
cause: >-
  The frame pointer register holds ordinary data here, so a walk along it stops or goes astray.
  Profilers evaluate the rules in .eh_frame instead, in the kernel or on a copy of the stack.
builds: [gcc-O0, gcc-lto, clang, clang-O0, clang-lto, linkers, static, musl, i386]
checks:
  - name: leaf-sampled
    cause: >-
      The leaf needs no unwinding. Samples were dropped when their walk failed, or the rate is not
      the one that was asked for.
    phase: chain
    stack: [spin_at_level_five, $]
  - name: stack-whole
    needs: [unwind-tables]
    of: [spin_at_level_five]
    stack: [main, level_one, level_two, level_three, level_four, spin_at_level_five, $]
