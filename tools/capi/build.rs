//! Generates the header. A test checks that the copy in `include/` is the same.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let header = std::path::Path::new(&std::env::var("OUT_DIR")?).join("puzzlebase.h");
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate()?.write_to_file(header);
    Ok(())
}
