title: A call is the last instruction of its line
sources:
  - https://github.com/wolfpld/tracy/issues/1354
  - https://github.com/firefox-devtools/profiler/pull/3548
  - https://github.com/MaterializeInc/materialize/pull/22335
cause: >-
  The return address was looked up as it stands, and it belongs to the line after the call.
  Profilers look a caller up one byte earlier, and keep a line for each address, not each function.
needs: [lines]
builds: [compilers]
checks:
  - name: first-call-on-its-line
    phase: first
    stack: [call_twice@line=first-call, spin_when_called]
  - name: second-call-on-its-line
    phase: second
    stack: [call_twice@line=second-call, spin_when_called]
