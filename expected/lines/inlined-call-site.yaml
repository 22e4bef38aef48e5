title: An inlined function only calls another inlined one
sources:
  - https://github.com/getsentry/symbolic/pull/40
cause: >-
  Only the line table was used, and it knows only the innermost function. Each level around that
  takes its place from DW_AT_call_file and DW_AT_call_line of the inlined call inside it.
needs: [lines]
builds: [compilers]
checks:
  - name: real-call-on-its-line
    phase: inlined
    stack: [main@line=real-call, holds_inlined_calls]
  # Showing inlined calls is optional; profile/source-lines fails a wrong line on any that is shown.
  - name: each-level-on-its-line
    level: should
    phase: inlined
    stack: [holds_inlined_calls@line=outer-call, inlined_middle@line=middle-call,
            inlined_spinner@line=inlined-loop, $]
