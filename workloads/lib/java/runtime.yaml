runtime: jvm
suffixes: [.java]
comment: //
tool: javac
tool_variable: FT_JAVAC
packages: [default-jdk-headless]
truth_adds: [runtime_version]
control: jvm/control
spellings: [c++, rust, jvm]
