title: Children exec, work for a moment and exit
sources:
  - https://github.com/bpftrace/bpftrace/issues/246
  - https://github.com/parca-dev/parca-agent/pull/1457
  - https://github.com/iovisor/bcc/issues/2014
cause: >-
  The mappings were read from /proc after the process had gone. Profilers record mappings as the
  kernel announces them, and keep them until the last sample of the process is named.
default_rate: true
checks:
  - name: long-process-sampled
    phase: long
    stack: [main, spin_in_long_process]
  - name: brief-processes-named
    level: should
    needs: [children]
    phase: brief
    stack: [main, spin_in_brief_process]
