# pprof-rs, as three libraries to preload. pprof-rs/Cargo.toml has the version.
# checkout: PPROF_RS
# shellcheck shell=bash source=ci/peers/cargo.bash disable=SC2154  # ci/peers/install sets release
. "$(dirname "$0")/cargo.bash"

prepare_starter pprof
if [[ $release == *+* ]]; then # as in 0.9.0+frame-pointer, which replaces the default unwinder
    cargo add --quiet --manifest-path "$manifest" "pprof@=${release%+*}" --no-default-features \
        --features "cpp,${release#*+}"
elif [ -n "$release" ]; then
    cargo add --quiet --manifest-path "$manifest" "pprof@=$release"
fi
build_starter libstart_pprof_rs.so default.so
if [ -z "$release" ]; then # older releases lack these features
    build_starter libstart_pprof_rs.so blocklist.so --features blocklist
    build_starter libstart_pprof_rs.so framehop.so --features pprof/framehop-unwinder
fi
crate_version pprof >version
