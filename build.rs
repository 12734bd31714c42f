//! Generates the C header into `OUT_DIR`, and gives the shared library its soname.

use std::{env, path::Path};

fn main() {
    let variable = |name: &str| env::var(name).expect("set by Cargo");
    println!("cargo::rerun-if-changed=src/capi");

    let mut config = cbindgen::Config::from_file("src/capi/cbindgen.toml").expect("valid config");
    let mut macros = format!("\n#define GRIDPLAY_VERSION \"{}\"", variable("CARGO_PKG_VERSION"));
    for part in ["MAJOR", "MINOR", "PATCH"] {
        let number = variable(&format!("CARGO_PKG_VERSION_{part}"));
        macros += &format!("\n#define GRIDPLAY_VERSION_{part} {number}");
    }
    config.after_includes = Some(macros);

    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/capi/mod.rs")
        .generate()
        .expect("the C layer parses")
        .write(&mut header);
    // cbindgen leaves negative constants bare, which is unsafe in a macro.
    let header: String = String::from_utf8_lossy(&header)
        .lines()
        .map(|line| match line.split_once(" -") {
            Some((name, value)) if line.starts_with("#define") => format!("{name} (-{value})\n"),
            _ => format!("{line}\n"),
        })
        .collect();
    std::fs::write(Path::new(&variable("OUT_DIR")).join("gridplay.h"), header).expect("writable");

    // The soname never changes, because no release breaks a program.
    if variable("CARGO_CFG_TARGET_OS") == "linux" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libgridplay.so.0");
    }
}
