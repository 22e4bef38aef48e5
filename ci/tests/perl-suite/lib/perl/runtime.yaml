runtime: perl
suffixes: [.pl]
comment: "#"
tool: perl
tool_variable: FT_PERL
packages: [perl]
control: perl/control
spellings: []
name_pattern: '^sub (?:\w+::)*(\w+)$'
