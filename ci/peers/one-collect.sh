# one-collect, whose own command is no crate. one-collect/Cargo.toml has the version.
# checkout: ONE_COLLECT
# shellcheck shell=bash source=ci/peers/cargo.bash
. "$(dirname "$0")/cargo.bash"

# The crate is a folder of its repository.
[ -z "$checkout" ] || [ ! -d "$checkout/one_collect" ] || checkout+=/one_collect
prepare_starter one_collect
build_starter start-one-collect record
crate_version one_collect >version
