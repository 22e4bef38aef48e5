title: An ordinary process follows one that is not dumpable
sources: [https://github.com/DataDog/ddprof/commit/f1638cdafa6dd767775471f59482cb559596b792]
cause: >-
  A refused read ended the profiling, or the profiler changed its user to try again and lost its
  capabilities on the way back. Profilers pass over such a process, and keep their privileges.
  The second child execs the same file: if mappings/pie-and-fixed fails too, mend that first.
needs: [children]
checks:
  - name: next-process-named
    phase: open
    stack: [main, spin_in_open_child]
