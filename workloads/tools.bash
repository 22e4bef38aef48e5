# Finds the compiler or interpreter of a build, for build-workload. The manifest has been read.
# shellcheck shell=bash disable=SC2034,SC2154  # it shares its variables with build-workload

# read_own_builds: the rows of the builds.txt beside the manifest.
read_own_builds() {
    local name version flags packages
    declare -ga own_builds=()
    declare -gA version_of=() flags_of=() packages_of=()
    while IFS='|' read -r name version flags packages _; do
        own_builds+=("$name")
        version_of[$name]=$version flags_of[$name]=$flags packages_of[$name]=$packages
    done < <([ ! -f "$language/builds.txt" ] || read_table "$language/builds.txt")
}

# compare_versions VERSION LIMIT: sets `order` to -1, 0 or 1, by as many numbers as LIMIT has.
compare_versions() {
    local ours limits i
    read -ra ours <<<"${1//[^0-9]/ }"
    read -ra limits <<<"${2//[^0-9]/ }"
    order=0
    for ((i = 0; i < ${#limits[@]} && order == 0; i++)); do
        order=$((10#${ours[i]:-0} < 10#${limits[i]} ? -1 : 10#${ours[i]:-0} > 10#${limits[i]}))
    done
}

# 3.14.2 is a release of 3.14, and 3.14.2t one of 3.14t.
is_release_of() {
    compare_versions "$1" "$2"
    [[ -n $1 && $order == 0 && ${1##*[0-9]} == "${2##*[0-9]}" ]]
}

can_host() {
    [ -z "$since" ] || { compare_versions "$1" "$since" && ((order >= 0)); } || return 1
    [ -z "$until" ] || { compare_versions "$1" "$until" && ((order <= 0)); }
}

# try_tool NAME: sets tool and tool_version, if it is installed.
try_tool() {
    tool=$(type -P -- "$1") || return 1
    tool_version=''
    [[ ${#own_builds[@]} == 0 && -z $since$until ]] || tool_version=$(run_make version)
}

# The one that the manifest's variable names, or else the first of the manifest's own.
find_usual_tool() {
    local name
    for name in ${manifest[tool]}; do
        try_tool "${chosen_tool:-$name}" && return
    done
    tool=${chosen_tool:-$name}
    return 1
}

# find_release VERSION. A path only suggests a version, so each tool is asked for its own.
find_release() {
    local places place path
    tool=$usual_tool tool_version=$usual_version
    ! is_release_of "$tool_version" "$1" || return 0
    read -ra places <<<"${manifest[versions_at]:-}"
    for place in "$(runtimes_folder)/${manifest[runtime]}-%/bin/${manifest[tool]##*[ /]}" "${places[@]}"; do
        place=${place/#\~\//${HOME:-}/} place=${place//%/$1}
        while IFS= read -r path; do
            ! { try_tool "$path" && is_release_of "$tool_version" "$1"; } || return 0
        done < <(if [[ $place == *'*'* ]]; then compgen -G "$place" | sort -rV; else echo "$place"; fi)
    done
    return 1
}

# The installed version that can host the case and is nearest to the usual one.
find_nearest_release() {
    local version versions direction=()
    ! { [[ -n $until ]] && compare_versions "$usual_version" "$until" && ((order > 0)); } || direction=(-r)
    mapfile -t versions < <(printf '%s\n' "${version_of[@]}" | grep '[0-9]$' | sort -uV "${direction[@]}")
    for version in "${versions[@]}"; do
        ! { can_host "$version" && find_release "$version"; } || return 0
    done
    return 1
}

# choose_tool VERSION, which may be empty. Sets tool and tool_version, or says in tool_lack why the
# case must be a skip.
choose_tool() {
    local variable=${manifest[tool_variable]:-} usual_tool usual_version
    local remedy="run \`ci/setup runtimes\` in flametest's source folder"
    export tool='' tool_version='' tool_lack='' chosen_tool=${variable:+${!variable:-}}
    export tool_packages=${manifest[packages]:-${manifest[tool]##*[ /]}}
    export tool_wanted=${manifest[runtime]}${since:+ $since or later}${until:+${since:+,} up to $until}
    if ! find_usual_tool; then
        tool_lack="it needs $tool: install $tool_packages"
    elif ! can_host "$tool_version"; then
        tool_lack="it needs $tool_wanted, and $tool is ${tool_version:-of no known version}"
        [[ -n $chosen_tool || ${#own_builds[@]} == 0 ]] || tool_lack+=": $remedy"
    fi
    usual_tool=$tool usual_version=$tool_version
    if [ -n "$1" ]; then
        tool_lack='' chosen_tool=''
        can_host "$1" || tool_lack="it needs $tool_wanted"
        find_release "$1" || tool_lack="it needs ${manifest[runtime]} $1: $remedy"
    elif [[ -n $tool_lack && -z $chosen_tool ]] && find_nearest_release; then
        tool_lack=''
    fi
    [ -z "$tool_lack" ] || tool=$usual_tool tool_version=''
}
