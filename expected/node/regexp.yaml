title: The time is in the code of a regular expression
sources:
  - https://github.com/davidmarkclements/0x/issues/76
  - https://github.com/nodejs/node/issues/62131
cause: >-
  The walk did not get out of a regular expression's code, whose frame is not one of JavaScript.
  Profilers follow its frame pointer, and skip a line of a perf map that they cannot parse.
shows_on: [24]
checks:
  - name: callers-of-the-match
    phase: matching
    stack: [searchAgainAndAgain, ..., matchText]
