# gprofng, built from the source package of Debian 13. Debian's own builds start the sampling timer
# before they have read -p, and so sample 10 times a second whatever they are asked.
# packages: g++ make bison xz-utils zlib1g-dev
# checkout: GPROFNG
# shellcheck shell=bash disable=SC2154  # ci/peers/install sets cache, checkout and folder
version=2.44-3

unpack_source() {
    local mirror apt=(apt-get -qq -o "APT::Sandbox::User=$(id -un)" -o "Dir::Cache=$cache"
        -o "Dir::State::lists=$cache/lists" -o "Dir::Etc::sourcelist=$cache/sources.list"
        -o Dir::Etc::sourceparts=/dev/null)
    # shellcheck disable=SC2016 # apt's own placeholder
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -n 1)
    echo "deb $mirror trixie main" >"$cache/sources.list"
    mkdir -p "$cache/lists/partial" "$1"
    "${apt[@]}" update
    env -C "$cache" "${apt[@]}" download "binutils-source=$version"
    dpkg-deb --fsys-tarfile "$cache/binutils-source_${version}_all.deb" |
        tar -xO "./usr/src/binutils/binutils-${version%-*}.tar.xz" |
        tar -xJ --strip-components=1 -C "$1"
}

destination=$PWD tree=${checkout:-$cache/source}
rm -rf "$cache"/{source,build,staged}
[ -n "$checkout" ] || unpack_source "$tree"
mkdir "$cache/build"
cd "$cache/build" || exit
{
    "$tree/configure" --prefix="$folder" --with-system-zlib --enable-gprofng \
        --disable-{binutils,gas,gdb,gdbserver,gold,gprof,ld,libctf,nls,sim,werror} \
        CFLAGS=-O2 CXXFLAGS=-O1
    make -j"$(nproc)" MAKEINFO=true all-gprofng
    make MAKEINFO=true DESTDIR="$cache/staged" install-gprofng
} >"$cache/build.log" 2>&1 || {
    tail -n 20 "$cache/build.log" >&2
    exit 1
}
cp -a "$cache/staged$folder/." "$destination"
