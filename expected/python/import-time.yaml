title: Python works in the body of a module that it imports from an archive
cause: >-
  A frame was dropped or misnamed because its path is no file on disk, or the walk stopped in the
  frozen importer. Profilers take names and lines from the code object alone.
checks:
  - name: module-body-sampled
    phase: imported
    stack: [import_plugin, ..., "<module>", ..., spin_while_imported]
