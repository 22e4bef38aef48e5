- case: lines/call-site
  bug: a return address is looked up as it stands
  damage:
    - {rename: call_twice@line=first-call, to: call_twice@line=after-first-call}
  fails: first-call-on-its-line

- case: lines/leaf-line
  bug: every sample of a function gets the line of its first
  damage:
    - {rename: spin_on_two_lines, to: spin_on_two_lines@line=upper-loop}
  fails: [upper-loop-on-its-line, lower-loop-on-its-line]

- case: lines/inlined-call-site
  bug: the middle level gets the line table's row
  damage:
    - {rename: inlined_middle, to: inlined_middle@line=inlined-loop}
  fails: each-level-on-its-line

- case: lines/dwarf5-file
  bug: a header's function gets the place of the main file
  damage:
    - {rename: spin_in_header, to: spin_in_header@line=main-file-loop}
  fails: header-named

- case: lines/python-line-table
  bug: a line is that of the statement before
  damage:
    - {misplace: long_function, lines: -1}
  fails: [call-inside-a-statement, call-after-a-gap]

- case: lines/node-optimised
  bug: optimised code has no name
  damage:
    - {unmap: descend}
  fails: optimised-code-sampled
