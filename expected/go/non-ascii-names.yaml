title: Names and a source file are outside ASCII
cause: >-
  A name was read as ASCII or Latin-1, cut inside a letter, or dropped as unprintable. The runtime's
  table holds UTF-8, and profilers pass it on as it is.
shows_on: [stripped]
checks:
  - name: names-kept
    phase: named
    stack: [main.größeBerechnen, main.счётчик.посчитать, main.𝛌計算, main.spin]
  - name: file-kept
    needs: [lines]
    of: [main.spin]
    stack: [main.größeBerechnen@line=call-outside-ascii, main.счётчик.посчитать]
