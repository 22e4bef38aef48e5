title: The inlined calls are described only in a .dwo file
sources:
  - https://github.com/bombela/backward-cpp/issues/177
cause: >-
  The program has only a skeleton unit. Profilers open the file that it names, in the folder of the
  build or beside the program, and take addresses and lines from the skeleton.
checks:
  - name: containing-function-shown
    phase: inlined
    stack: [main, containing_function]
  - name: inlined-calls-shown
    level: should
    needs: [names]
    of: [containing_function]
    stack: [containing_function, outer_inlined, inner_inlined, $]
