//! Rebuilds the crate when a stock file changes, which `include_dir!` cannot do by itself.

fn main() {
    println!("cargo::rerun-if-changed=../../configs");
}
