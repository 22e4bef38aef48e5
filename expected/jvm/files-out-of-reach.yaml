title: The profiler's own files are out of reach while the JVM loads a library
sources: [https://github.com/DataDog/java-profiler/commit/f55119f493114687856b9f16a38715552996feb9]
cause: >-
  The profiler needed a file that was gone: its own library, to tell itself from those that it
  hooks, or one that it loads late. Profilers know themselves by address, and load all at the start.
checks:
  - name: later-thread-sampled
    phase: later
    stack: [Main.spinInLaterThread]
