# As lightswitch, but it is shown an empty /proc/modules, for a kernel that has no such file.
extends: lightswitch
system: [env, "LD_PRELOAD={peers}/lightswitch/no-modules.so",
         "{peers}/lightswitch/bin/lightswitch", --sample-freq, "{hz}", --exclude-self,
         --profile-format, pprof, --profile-name, "{profile}", --cache-dir-base, "{tmp}"]
probe:
  command: [ls, "{peers}/lightswitch/bin/lightswitch"]
  remedy: Install it with `ci/setup peers/lightswitch`.
