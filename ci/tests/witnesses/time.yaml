- case: time/wall-clock-origin
  bug: the profile is dated from the boot, and so lies in 1970
  damage:
    - {header: time_nanos, by: 0.00001}
  fails: profile/times

- case: time/idle-duration
  bug: the duration is only as long as the stretch that has samples
  damage:
    - {header: duration_nanos, by: 0.3}
  fails: profile/times
