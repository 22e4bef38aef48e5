title: Overloaded Java methods call each other
cause: >-
  Methods were kept by their class and name alone, or a signature with an array was misread.
  Profilers keep them by the JVM's own id.
checks:
  - name: both-frames-shown
    phase: overloads
    stack: [Main.enter, Main.convert, Main.convert, flametest.Workload.spin]
  - name: parameters-right-if-shown
    of: [Main.convert]
    stack: [["Main.convert(long, double[][])", "Main.convert(long)"],
            ["Main.convert(J[[D)", "Main.convert(J)"]]
