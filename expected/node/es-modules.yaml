title: The work is in ES modules, below a top-level await
cause: >-
  Modules were learnt through require alone, or a script that is named by a URL was not understood.
  Profilers take scripts from V8, whatever loaded them.
checks:
  - name: module-functions-named
    phase: modules
    stack: [calledAtTopLevel, ..., defaultExport]
  - name: file-from-url
    needs: [jit-metadata]
    of: [defaultExport, ..., spin]
    stack: [defaultExport@line=in-module]
