title: Overloads and instances of a template differ only in their types
sources:
  - https://github.com/brendangregg/FlameGraph/issues/173
  - https://github.com/gperftools/gperftools/issues/757
cause: >-
  The demangler was told to leave parameters out, or all from the first bracket on was cut off.
  Profilers keep the whole name, and shorten it only for display.
checks:
  - name: called-from-one-place
    of: [["*spin_overloaded*"], ["*spin_as*"]]
    stack: [["*run_phases*", "*spin_overloaded*"], ["*run_phases*", "*spin_as*"]]
  - name: overloads-kept-apart
    level: should
    needs: [names]
    phase: long
    stack: [["spin_overloaded(long)"], ["spin_overloaded(long int)"], [_ZL15spin_overloadedl]]
  - name: instances-kept-apart
    level: should
    phase: char
    stack: [["spin_as<char>"], ["_Z*7spin_asIcE*"]]
