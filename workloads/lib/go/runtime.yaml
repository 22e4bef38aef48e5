runtime: go
suffixes: [.go]
comment: //
tool: go
tool_variable: FT_GO
packages: [golang-go]
truth_adds: [runtime_version]
control: go/control
spellings: [c++, rust]
