# async-profiler. Its jar holds the library for each platform.
# packages: jattach maven unzip
# checkout: ASYNC_PROFILER
# shellcheck shell=bash disable=SC2154  # ci/peers/install sets cache, checkout and release
version=${release:-4.6}

if [ -n "$checkout" ]; then
    ln -s "$(realpath -e "$checkout/build/lib/libasyncProfiler.so")" libasyncProfiler.so
    echo "$checkout" >version
else
    mvn --quiet --batch-mode org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy \
        -Dartifact="tools.profiler:async-profiler:$version" -DoutputDirectory="$cache"
    platform=linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
    unzip -q -j "$cache/async-profiler-$version.jar" "$platform/libasyncProfiler.so"
    echo "$version" >version
fi
