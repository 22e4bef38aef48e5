# The classes in "$out.files", and a script that execs a JVM on the class Main.
# shellcheck shell=bash disable=SC2034,SC2154  # build-workload sets and reads the variables
tool=${FT_JAVAC:-javac} tool_package=default-jdk-headless
# Only the tool knows its JDK, since it may be a wrapper or a version manager's shim.
java_home=$("$tool" -J-XshowSettings:properties -J-version 2>&1 | sed -n 's/^ *java\.home = //p' || true)
native_flags=("-I$java_home/include" "-I$java_home/include/linux")

# Each method of the case is compiled at its first call, and none is inlined. So every one has a
# frame of its own, which a perf map can name.
plain_frames="-Xcomp -XX:TieredStopAtLevel=1 '-XX:CompileCommand=dontinline,*::*'
    '-XX:CompileCommand=compileonly,Main*::*' '-XX:CompileCommand=compileonly,flametest.*::*'"

describe_tool() {
    echo "$java_home"
}

# shellcheck disable=SC2016  # the launcher expands them
build_program() {
    local words flags
    eval "words=($program_flags) flags=(${runtime_flags:-$plain_frames})"
    mkdir "$out.files"
    "$tool_path" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -g -encoding UTF-8 -XDstringConcat=inline \
        -Xlint ${WERROR:+"$WERROR"} -d "$out.files" "${words[@]}" "$source" "${extra_sources[@]}" \
        "$here"/lib/java/flametest/*.java
    words=("$java_home/bin/java" -XX:+UseSerialGC -XX:-UsePerfData -XX:CompileCommand=quiet
        "${flags[@]}" "-Dflametest.case=$id")
    write_launcher '#!/bin/sh' 'case $0 in /*) program=$0 ;; *) program=$PWD/$0 ;; esac' \
        "exec ${words[*]@Q}"' "-Dflametest.program=$program" -cp "$program.files" Main "$@"'
}
