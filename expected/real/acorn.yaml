title: Acorn parses Node's own library
cause: >-
  A real program is sampled in prologues, stubs, inline caches and the collector, and in code that
  has just been made or given up. Look at the stacks that lack the driver's frame: their leaves show
  which of these the walk does not get out of.
shows_on: [24]
checks:
  - name: parser-sampled
    phase: parsing
    stack: [[parseNextFile], ["*garbage collector*"], ["*Garbage Collection*"]]
