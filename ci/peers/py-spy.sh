# py-spy, from its makers' wheel.
# packages: python3-pip unzip
# checkout: PY_SPY
# shellcheck shell=bash disable=SC2154  # ci/peers/install sets cache, checkout and release
version=${release:-0.4.4}

if [ -n "$checkout" ]; then
    ln -s "$(realpath -e "$checkout/target/release/py-spy")" py-spy
else
    python3 -m pip download --quiet --no-deps --only-binary :all: --dest "$cache" "py-spy==$version"
    unzip -q -j "$cache/py_spy-$version-"*.whl '*/scripts/py-spy'
    chmod +x py-spy
fi
