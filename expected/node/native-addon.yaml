title: JavaScript calls an addon, which calls JavaScript
cause: >-
  The walk did not change back and forth between native and JavaScript frames. Profilers choose the
  way for each frame by its address, or go from one run of JavaScript to the next by V8's own links.
checks:
  - name: javascript-caller-kept
    phase: addon
    stack: [callsAddon]
  - name: javascript-on-both-sides
    of: [calledByAddon]
    stack: [callsAddon, ..., calledByAddon]
  - name: c-below-javascript
    needs: [native-frames]
    of: [addon_spin]
    stack: [callsAddon, ..., addon_entry, addon_spin]
  - name: c-between-javascript
    needs: [native-frames]
    of: [calledByAddon]
    stack: [callsAddon, ..., addon_entry, ..., calledByAddon]
