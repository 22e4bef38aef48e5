title: Threads call dl_iterate_phdr in a tight loop
sources: [https://github.com/tikv/pprof-rs/pull/85]
cause: >-
  The signal handler's unwinder calls dl_iterate_phdr, and deadlocks when it has interrupted the
  locking of the loader's mutex. Dropping samples in libc or in that function avoids the hang and
  loses their time. An unwinder that takes no lock, or works outside the process, keeps both.
# Not musl: it takes no lock here, and has no CFI by which anyone could find the callers.
builds: [native, glibc-static, glibc-static-pie, 32-bit]
racy: true
parallel: true
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [spin_beside_loader]
  - name: loop-sampled-with-callers
    level: should
    needs: [unwind-tables]
    phase: alone
    stack:
      - [iterate_alone, iterate_libraries, "*dl_iterate_phdr"]
      - [iterate_alone, iterate_libraries, $]
