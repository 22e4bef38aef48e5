title: Native code without frame pointers has the symbols and file names of runtimes
sources:
  - https://github.com/javierhonduco/lightswitch/commit/f21eb1897cf921b7b55f2a28eb92e1593cb616f6
cause: >-
  One symbol or a file's name was taken as proof of a runtime, and the file was then walked by frame
  pointers or given up. Profilers use a file's unwind tables wherever it has them, and treat it as
  native code if the runtime's data is not there.
needs: [unwind-tables]
checks:
  - name: program-unwound
    phase: program
    stack: [main, call_in_program, spin_in_lookalike]
  - name: sampled-under-libraries
    phase: libraries
    stack: [spin_under_lookalikes]
  - name: libraries-unwound
    of: [spin_under_lookalikes]
    stack: [main, lookalike_call, spin_under_lookalikes]
