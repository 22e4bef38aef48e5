# pprof-rs, as three libraries to preload. pprof-rs/Cargo.toml has the version.
# checkout: PPROF_RS
# shellcheck shell=bash source=ci/peers/cargo.bash
. "$(dirname "$0")/cargo.bash"

prepare_starter pprof
build_starter libstart_pprof_rs.so default.so
build_starter libstart_pprof_rs.so blocklist.so --features blocklist
build_starter libstart_pprof_rs.so framehop.so --features pprof/framehop-unwinder
crate_version pprof >version
