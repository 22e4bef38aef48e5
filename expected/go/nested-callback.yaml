title: Go spins in a callback from C, after a nested one has returned
sources:
  - https://github.com/golang/go/issues/72870
cause: >-
  The inner callback's return marked the thread as being in C, so its Go stack was not walked. Go
  mended that in 1.24.2 and 1.23.8.
checks:
  - name: callback-has-its-go-stack
    phase: callback
    stack: [main.afterInnerCallback, main.spin]
