# The last libgcc that finds unwind tables through dl_iterate_phdr on every C library, from
# conda-forge, for `flametest run --unwinder libgcc-11`.
# shellcheck shell=bash disable=SC2154  # ci/peers/install sets cache
version=11.4.0

if ! command -v micromamba >/dev/null; then
    echo "ci/setup: this needs micromamba on PATH; see https://mamba.readthedocs.io" >&2
    exit 1
fi
rm -rf "$cache/environment"
micromamba create --quiet --yes --prefix "$cache/environment" --override-channels \
    --channel conda-forge "libgcc-ng=$version"
cp -L "$cache/environment/lib/libgcc_s.so.1" .
