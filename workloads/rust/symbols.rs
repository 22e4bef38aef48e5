/// Whether the program holds a name with all these pieces, other than the caller's own list of them.
pub fn has_one_with(pieces: &[&str]) -> bool {
    let program = std::fs::read("/proc/self/exe").expect("cannot read the program");
    let is_mangled = |text: &&[u8]| text.starts_with(b"_ZN") || text.starts_with(b"_R");
    let names = program.rsplit(|&byte| byte == 0).filter(is_mangled);
    names
        .map(String::from_utf8_lossy)
        .any(|name| pieces.iter().all(|piece| name.contains(piece)))
}
