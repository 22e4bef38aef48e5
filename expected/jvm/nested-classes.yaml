title: A Java stack passes through nested, local and anonymous classes, and a constructor
cause: >-
  A name was cut at a $ or a <, or a method was given to the class of its object. A frame belongs to
  the class that declares the method, under its binary name.
checks:
  - name: nested-sampled
    phase: nested
    stack: [Main.enter, ..., flametest.Workload.spin]
  - name: each-has-its-class
    of: [Main.enter]
    stack: [Main.enter, "Main$1.run", "Main$1Local.build", "Main$Outer$Inner.<init>",
            "Main$Base.inherited", "Main$Step.byDefault"]
