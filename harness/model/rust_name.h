// The names of Rust's functions, which tools give mangled, demangled, or demangled as if C++.
#pragma once

// A symbol in either of Rust's manglings, demangled and without hashes; NULL for any other. Free
// it.
char *rust_name_of_symbol(const char *symbol);

// What all spellings of a function's whole path have in common: its words. NULL if the name is
// neither a symbol of Rust's nor a path. Free it.
char *rust_name_key(const char *name);
