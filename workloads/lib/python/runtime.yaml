runtime: python
suffixes: [.py]
comment: "#"
tool: /usr/bin/python3 python3
tool_variable: FT_PYTHON
packages: [python3]
truth_adds: [runtime_version, tids]
control: python/control
spellings: [c++, rust, cpython]
