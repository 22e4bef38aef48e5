title: Each of the event loop's queues calls back
sources:
  - https://github.com/nodejs/node/pull/34010
cause: >-
  The walk relied on one path into JavaScript, or a callback from the loop's poll was counted as
  idle time. Profilers go by the frames, whichever queue called.
checks:
  - name: callbacks-sampled
    phase: queues
    stack: ["calledBy*"]
  - name: timer-seen
    of: [calledByTimer]
    never: ["calledBy*", ..., calledByTimer]
  - name: immediate-seen
    of: [calledByImmediate]
    never: ["calledBy*", ..., calledByImmediate]
  - name: next-tick-seen
    of: [calledByNextTick]
    never: ["calledBy*", ..., calledByNextTick]
  - name: promise-seen
    of: [calledByPromise]
    never: ["calledBy*", ..., calledByPromise]
  - name: poll-seen
    of: [calledByPoll]
    never: ["calledBy*", ..., calledByPoll]
