runtime: jvm
suffixes: [.java]
comment: //
tool: javac
tool_variable: FT_JAVAC
packages: [default-jdk-headless]
since: 8
versions_at: [/usr/lib/jvm/*-%-*/bin/javac, /usr/lib/jvm/*-%/bin/javac,
              ~/.sdkman/candidates/java/%.*/bin/javac]
truth_adds: [runtime_version]
control: jvm/control
spellings: [c++, rust, jvm]
