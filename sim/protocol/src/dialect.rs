//! Telling whether two builds can read each other's frames.

/// A hash of the source of every type that travels without its field names. Two builds that differ
/// in it might read each other's frames as nonsense, whatever their version numbers say.
pub const DIALECT: u64 = hash(&[
    include_bytes!("aids.rs"),
    include_bytes!("buddy.rs"),
    include_bytes!("contest.rs"),
    include_bytes!("damage.rs"),
    include_bytes!("desk.rs"),
    include_bytes!("event.rs"),
    include_bytes!("fault.rs"),
    include_bytes!("guest.rs"),
    include_bytes!("insight.rs"),
    include_bytes!("launch.rs"),
    include_bytes!("lesson.rs"),
    include_bytes!("outline.rs"),
    include_bytes!("scene.rs"),
    include_bytes!("snapshot.rs"),
    include_bytes!("sticks.rs"),
    include_bytes!("training.rs"),
]);

/// FNV-1a, without the white space that a checkout's line endings change.
const fn hash(mut files: &[&[u8]]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    while let [file, others @ ..] = files {
        let mut bytes = *file;
        while let [byte, rest @ ..] = bytes {
            if !byte.is_ascii_whitespace() {
                hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
            }
            bytes = rest;
        }
        files = others;
    }
    hash
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_published_hash_whatever_the_line_endings() {
        assert_eq!(super::hash(&[b"foo\r\n", b"bar\n"]), 0x8594_4171_f739_67e8);
    }
}
