title: The time is spent in the JVM's stubs for CRC-32 and big integers
sources:
  - https://github.com/async-profiler/async-profiler/issues/1131
cause: >-
  A stub has no debug records and no recorded frame size, and the thread has no record of its last
  Java frame. Profilers step out of it by the frame pointer that it sets up.
shows_on: [25]
checks:
  - name: checksum-reaches-java
    phase: checksum
    stack: [Main.hotChecksum]
  - name: product-reaches-java
    phase: product
    stack: [Main.hotProduct]
