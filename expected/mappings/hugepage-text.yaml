title: The program's code is moved to anonymous memory, as for huge pages
sources:
  - https://github.com/intel/iodlr/issues/9
  - https://github.com/iovisor/bcc/pull/1358
cause: >-
  The memory map no longer names a file for the code. Profilers see that the anonymous range lies
  where a mapped file's code segment belongs, and go on using that file.
checks:
  - name: moved-code-sampled
    phase: moved
    stack: [spin_under_moved_code]
  - name: moved-code-named
    level: should
    needs: [names]
    of: [spin_under_moved_code]
    stack: [call_from_moved_code, spin_under_moved_code]
  - name: moved-code-unwound
    level: should
    of: [spin_under_moved_code]
    stack: [main, "*", spin_under_moved_code]
