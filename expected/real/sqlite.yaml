title: Two threads run queries in SQLite
cause: >-
  Nothing in SQLite was made for this test, so the cause can be any. The cases of harm/ and
  statistics/ that fail with it narrow it down.
parallel: true
checks:
  - name: time-accounted
    phase: querying
    stack: ["*"]
  - name: queries-keep-callers
    cause: >-
      Stacks stop short in a stripped library without frame pointers, or in the C library below it.
      The cases of unwinding/ that fail with it narrow that down.
    needs: [unwind-tables]
    phase: querying
    stack: [database_thread, run_script]
