fn main() {
    // The macro that embeds the folder cannot tell Cargo that a file was added.
    println!("cargo::rerun-if-changed=migrations");
}
