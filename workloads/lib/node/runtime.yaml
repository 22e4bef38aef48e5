runtime: node
suffixes: [.js]
comment: //
tool: node
tool_variable: FT_NODE
packages: [nodejs]
since: 18.3
versions_at: [/usr/bin/node, ~/.nvm/versions/node/v%.*/bin/node,
              ~/.local/share/fnm/node-versions/v%.*/installation/bin/node]
truth_adds: [runtime_version]
control: node/control
spellings: [c++, rust, v8]
