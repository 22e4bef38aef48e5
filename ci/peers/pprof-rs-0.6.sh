# The releases of pprof-rs before and after https://github.com/tikv/pprof-rs/pull/85.
# shellcheck shell=bash source=ci/peers/cargo.bash
. "$(dirname "$0")/cargo.bash"

prepare_starter pprof
build_starter libstart_pprof_rs.so 0.6.0.so
cargo add --quiet --manifest-path "$manifest" pprof@=0.6.1
build_starter libstart_pprof_rs.so 0.6.1-blocklist.so --features blocklist
