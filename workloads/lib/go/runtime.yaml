runtime: go
suffixes: [.go]
comment: //
tool: go
tool_variable: FT_GO
packages: [golang-go]
since: 1.18
versions_at: [/usr/lib/go-%/bin/go, /usr/local/go/bin/go, ~/sdk/go%.*/bin/go]
truth_adds: [runtime_version]
control: go/control
spellings: [c++, rust]
name_pattern: '^(.*)\.abi0$'  # the symbol of a function in assembly
