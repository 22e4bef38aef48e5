title: The program runs V8's profiler itself
sources:
  - https://github.com/DataDog/pprof-nodejs/pull/125
cause: >-
  The profiler and the program shared one inspector session, one signal or one sampler, and stopping
  one stopped both. Profilers have a session of their own, and put back no handler that they did not
  replace.
checks:
  - name: sampled-afterwards
    phase: after
    stack: [afterOwnProfiler]
  - name: sampled-under-own-profiler
    level: should
    phase: under
    stack: [underOwnProfiler]
  - name: own-profiles-have-samples
    cause: The profiler took the program's SIGPROF, or stopped its profile.
    fact: own_profiles
    at_least: 4
