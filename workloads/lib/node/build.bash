# A launcher, itself JavaScript, that runs the source from "$out.files" under its own name.
# shellcheck shell=bash disable=SC2034,SC2154  # build-workload sets and reads the variables
tool=${FT_NODE:-node} tool_package=nodejs

describe_tool() {
    "$tool_path" --print 'process.execPath + process.version' && echo "${FT_NODE:+chosen}"
}

build_program() {
    local interpreter chosen=null
    "$tool_path" --check "$source"
    gather_files
    mkdir "$out.files/node_modules"
    cp "$here/lib/node/flametest.js" "$out.files/node_modules"
    interpreter=$("$tool_path" --print process.execPath) # not a version manager's shim
    [ -z "${FT_NODE:-}" ] ||
        chosen=$("$tool_path" --print 'JSON.stringify(require(process.argv[1]).thisNode())' \
            "$out.files/node_modules/flametest.js")
    write_launcher "#!$interpreter" \
        "const { identity } = require(__filename + '.files/node_modules/flametest.js');" \
        "Object.assign(identity, { id: $(quoted_text "$id"), program: __filename, chosenNode: $chosen });" \
        "require(__filename + $(quoted_text ".files/${source##*/}"));"
}
