# A script that keeps to the protocol by itself, or execs a program that does. It has no library.
runtime: native
suffixes: [.sh]
comment: "#"
tool: sh
packages: [dash]
