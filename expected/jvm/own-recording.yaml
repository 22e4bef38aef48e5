title: A Java program runs a flight recording of its own
cause: >-
  The profiler stopped a recording that was not its own, or its signal met the one by which the
  recorder suspends a thread. Profilers leave other recordings alone, and take no lock in their
  handler.
checks:
  - name: sampled-beside-recording
    phase: recorded
    stack: [Main.spinWhileRecorded]
  - name: own-recording-has-samples
    fact: own_samples
    at_least: 1
