title: A stripped library's debug link also leads to the debug file of an older build
cause: >-
  The first file of the linked name was believed. Profilers check the link's CRC or the build id,
  and go on to the .debug folder.
checks:
  - name: library-sampled
    phase: stripped
    stack: [main, enter_stripped_library]
  - name: old-name-not-shown
    of: [enter_stripped_library]
    never: [spin_of_old_build]
  - name: named-from-the-right-file
    level: should
    needs: [names]
    of: [enter_stripped_library]
    stack: [enter_stripped_library, spin_of_this_build]
