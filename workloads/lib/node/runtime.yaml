runtime: node
suffixes: [.js]
comment: //
tool: node
tool_variable: FT_NODE
packages: [nodejs]
truth_adds: [runtime_version]
control: node/control
spellings: [c++, rust, v8]
