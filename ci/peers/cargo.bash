# For the recipes that build a few lines of ours around a crate.
# shellcheck disable=SC2154  # ci/peers/install sets sources, cache and checkout

if ! command -v cargo >/dev/null; then
    echo "ci/setup: this profiler needs a current cargo on PATH; see https://rustup.rs" >&2
    exit 1
fi
manifest=$cache/starter/Cargo.toml
export CARGO_TARGET_DIR=$cache/target

# prepare_starter CRATE: copies our lines out of the source tree, and points them at the checkout.
prepare_starter() {
    rm -rf "$cache/starter"
    cp -RL "$sources" "$cache/starter"
    [ -z "$checkout" ] || cargo add --quiet --manifest-path "$manifest" --path "$checkout" "$1"
    cargo fetch --quiet --manifest-path "$manifest"
}

# build_starter BUILT NAME [OPTION...]: keeps what cargo calls BUILT as NAME.
build_starter() {
    cargo build --quiet --release --manifest-path "$manifest" "${@:3}"
    cp "$CARGO_TARGET_DIR/release/$1" "$2"
}

# crate_version CRATE: such as "pprof v0.15.0", followed by the folder of a checkout.
crate_version() {
    cargo tree --quiet --manifest-path "$manifest" --depth 0 --package "$1"
}
