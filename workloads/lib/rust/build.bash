# The crate "workload", with frame pointers. Further sources in C or C++ are linked in.
# shellcheck shell=bash disable=SC2034,SC2154  # build-workload sets and reads the variables
tool=${FT_RUSTC:-rustc} tool_package=rustc

# rustup's rustc looks for the toolchains under $HOME, which sudo changes.
if [ -z "${RUSTUP_HOME:-}" ]; then
    rustc_path=$(command -v "$tool" || true)
    for home in "${HOME:-}" "${rustc_path%/.cargo/bin/*}" \
        "$(getent passwd "${SUDO_USER:-$UID}" | cut -d: -f6 || true)"; do
        toolchains=("$home"/.rustup/toolchains/*)
        [ ${#toolchains[@]} -eq 0 ] || { export RUSTUP_HOME=$home/.rustup && break; }
    done
fi

describe_tool() {
    "$tool_path" --version
}

build_program() {
    local words file objects=() standard=''
    local rustc=("$tool_path" --edition 2021 -O -C force-frame-pointers=yes ${WERROR:+-Dwarnings})
    rustc+=(--out-dir "$work") # else its objects go to the current folder, which builds share
    eval "words=($program_flags)"
    [[ $program_flags == *debuginfo=* ]] || words+=(-g)
    for file in "${extra_sources[@]}"; do
        [[ $file != *.rs ]] || continue
        note_files_read "$file"
        compile -fPIC -c -o "$work/${file##*/}.o" "$file"
        objects+=(-C "link-arg=$work/${file##*/}.o")
    done
    ! is_cxx "${extra_sources[@]}" || objects+=(-C link-arg=-lstdc++)
    "${rustc[@]}" --crate-type rlib "$here/lib/rust/flametest.rs"
    FT_CASE=$id "${rustc[@]}" --crate-name workload --extern "flametest=$work/libflametest.rlib" \
        "${words[@]}" "${objects[@]}" -C "link-arg=$(realpath "$library")" -C link-arg=-lc \
        --emit "link=$out,dep-info=$work/modules" "$source"
    # Each file that it read has a line of its own, which ends in a colon.
    sed -n 's/\\ / /g; s/:$//p' "$work/modules" | grep -vF "$work/" |
        xargs -d '\n' sha256sum -- >>"$work/checksums"
}
