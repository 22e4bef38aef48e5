title: Nearly all time is spent in memcpy and in pthread's mutex functions
sources: [https://github.com/tikv/pprof-rs/pull/85]
cause: >-
  Samples whose pc is in libc or libpthread were dropped, to keep a signal handler from unwinding
  under their locks. Guarding only the calls that take the unwinder's locks keeps this time, as does
  an unwinder that takes none.
checks:
  - name: memcpy-time-shown
    phase: copying
    stack: [[copying_phase], ["*memcpy*"], ["*memmove*"]]
  - name: mutex-time-shown
    phase: locking
    stack: [[locking_phase], ["*pthread_mutex_*"]]
  - name: memcpy-under-its-caller
    needs: [unwind-tables]
    phase: copying
    stack: [copying_phase, copy_blocks, "*"]
