title: Java code runs in a lambda, and behind a method reference
sources:
  - https://github.com/grafana/pyroscope/issues/5479
cause: >-
  The walk or the naming stopped at the class that the JVM generates for a lambda, which has no
  class file, no source and no lines. Profilers show or leave out that frame, and go on to its
  caller.
checks:
  - name: lambda-sampled
    phase: lambda
    stack: [Main.applyLambda, ..., "Main.lambda$applyLambda$*", Main.spinInLambda]
  - name: stream-sampled
    phase: stream
    stack: [Main.runStream, ..., Main.spinInStream]
