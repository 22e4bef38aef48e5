title: The names are in MiniDebugInfo
sources:
  - https://github.com/grafana/pyroscope/pull/3590
  - https://github.com/canonical/snapd/pull/13965
cause: >-
  The .gnu_debugdata section was ignored. Profilers unpack it with xz, and use its symbol table
  together with .dynsym, since each has only a part of the names.
checks:
  - name: stripped-program-sampled
    phase: stripped
    stack: [main, exported_caller]
  - name: named-from-minidebuginfo
    level: should
    needs: [names]
    of: [exported_caller]
    stack: [exported_caller, spin_named_in_minidebuginfo]
