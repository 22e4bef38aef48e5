# lightswitch, without its Kubernetes client and its terminal interface. It needs a current cargo.
# packages: clang libelf-dev zlib1g-dev pkg-config make
# checkout: LIGHTSWITCH
# shellcheck shell=bash disable=SC2154  # ci/peers/install sets cache, checkout and sources
origin=(lightswitch --version 0.7.0)
[ -z "$checkout" ] || origin=(--path "$checkout")
cargo install --quiet --locked --no-default-features --no-track --root . \
    --target-dir "$cache/target" "${origin[@]}"
cc -D_GNU_SOURCE -O2 -shared -fPIC -o no-modules.so "$sources/no_modules.c"
