title: The process is not dumpable
sources: [https://github.com/DataDog/ddprof/issues/494]
cause: >-
  Its files in /proc belong to root, and reading them needs CAP_SYS_PTRACE. Profilers keep that
  capability, or open what they need beforehand, and say so when a read is refused.
checks:
  - name: non-dumpable-process-named
    phase: guarded
    stack: [main, spin_while_not_dumpable]
