title: Async functions work before and after an await
cause: >-
  A resumed function was shown below whatever ran last, lost its frame, or kept the position of its
  first part. Profilers read the function and its position from the frame that is on the stack now.
checks:
  - name: all-parts-sampled
    phase: requests
    stack:
      - [fetchRecord, ..., stepBeforeAwait]
      - [fetchRecord, ..., stepAfterAwait]
      - [recoverRecord, ..., stepAfterRejection]
  - name: resumed-after-rejection
    of: [stepAfterRejection]
    stack: [recoverRecord, ..., stepAfterRejection]
  - name: tasks-kept-apart
    never: [[fetchRecord, ..., recoverRecord], [recoverRecord, ..., fetchRecord]]
  - name: resumed-on-its-line
    needs: [jit-metadata]
    of: [stepAfterAwait]
    stack: [fetchRecord@line=after-await, ..., stepAfterAwait]
