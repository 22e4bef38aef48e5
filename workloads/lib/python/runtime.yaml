runtime: python
suffixes: [.py]
comment: "#"
tool: /usr/bin/python3 python3
tool_variable: FT_PYTHON
packages: [python3]
since: 3.9
versions_at: [/usr/bin/python%, ~/.pyenv/versions/%.*/bin/python%,
              ~/.local/share/uv/python/cpython-%.*/bin/python%, python%]
truth_adds: [runtime_version, tids]
control: python/control
spellings: [c++, rust, cpython]
