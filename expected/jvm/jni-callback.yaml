title: Java calls C, which calls Java
sources:
  - https://github.com/async-profiler/async-profiler/issues/110
cause: >-
  Native frames were unwound only above the topmost Java frame. Profilers switch between the two
  kinds of walk at each entry frame.
checks:
  - name: both-java-parts-shown
    phase: callback
    stack: [Main.callOut, ..., Main.spinInCallback]
  - name: c-between-them
    level: should
    needs: [native-frames]
    of: [Main.spinInCallback]
    stack: [Main.callOut, ..., Java_Main_goNative, native_middle, ..., Main.spinInCallback]
