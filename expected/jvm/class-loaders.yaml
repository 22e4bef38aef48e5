title: Two class loaders have different classes of one name
cause: >-
  Methods were kept by their class's name and their number in it. Profilers keep them by the JVM's
  own id or address.
checks:
  - name: old-version-sampled
    phase: old
    stack: [Main.callOld, ..., flametest.Workload.spin]
  - name: new-version-sampled
    phase: new
    stack: [Main.callNew, ..., flametest.Workload.spin]
  - name: versions-not-mixed
    of: [[Main.callOld], [Main.callNew]]
    never: [[Main.callOld, ..., "*spinInNewVersion"], [Main.callNew, ..., "*spinInOldVersion"]]
  - name: each-version-named
    needs: [jit-metadata]
    of: [[Main.callOld], [Main.callNew]]
    stack: [[Main.callOld, "*Plugin.run", "*spinInOldVersion"],
            [Main.callNew, "*Plugin.run", "*spinInNewVersion"]]
