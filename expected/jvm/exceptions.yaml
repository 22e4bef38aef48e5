title: Java code throws and catches exceptions all the time
cause: >-
  While an exception travels, the JVM's stubs keep the return address in a register, and call C++
  code with no record of the last Java frame. Profilers unwind that code natively, and go on from
  the stub.
checks:
  - name: stacks-reach-java
    phase: throwing
    stack: [Main.outer]
  - name: catcher-not-skipped
    level: should
    of: [Main.outer]
    stack: [Main.outer, Main.catchOften]
