//! Generates the C header and the layouts of its growing structs into `OUT_DIR`, and gives the
//! shared library its soname.

use cbindgen::{Bindings, ir::ItemContainer};
use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=src/capi");
    let bindings = bindings();
    let write = |name, text| fs::write(Path::new(&variable("OUT_DIR")).join(name), text);
    write("gridplay.h", header(&bindings)).expect("writable");
    write("layouts.rs", layouts(&bindings)).expect("writable");

    // The soname never changes, because no release breaks a program.
    if variable("CARGO_CFG_TARGET_OS") == "linux" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libgridplay.so.0");
    }
}

fn variable(name: &str) -> String {
    env::var(name).expect("set by Cargo")
}

fn bindings() -> Bindings {
    let mut config = cbindgen::Config::from_file("src/capi/cbindgen.toml").expect("valid config");
    let mut macros = format!("\n#define GRIDPLAY_VERSION \"{}\"", variable("CARGO_PKG_VERSION"));
    for part in ["MAJOR", "MINOR", "PATCH"] {
        let number = variable(&format!("CARGO_PKG_VERSION_{part}"));
        macros += &format!("\n#define GRIDPLAY_VERSION_{part} {number}");
    }
    config.after_includes = Some(macros);
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/capi/mod.rs");
    builder.generate().expect("the C layer parses")
}

fn header(bindings: &Bindings) -> String {
    let mut header = Vec::new();
    bindings.write(&mut header);
    // cbindgen leaves negative constants bare, which is unsafe in a macro.
    String::from_utf8_lossy(&header)
        .lines()
        .map(|line| match line.split_once(" -") {
            Some((name, value)) if line.starts_with("#define") => format!("{name} (-{value})\n"),
            _ => format!("{line}\n"),
        })
        .collect()
}

/// A line `layout!(NAME: FIELD ...);` for each struct that begins with `struct_size`.
fn layouts(bindings: &Bindings) -> String {
    let layout = |item: &ItemContainer| {
        let ItemContainer::Struct(item) = item else { return None };
        let fields: Vec<&str> = item.fields.iter().map(|field| &*field.name).collect();
        let line = format!("layout!({}: {});\n", item.export_name, fields.join(" "));
        (fields[0] == "struct_size").then_some(line)
    };
    bindings.items.iter().filter_map(layout).collect()
}
