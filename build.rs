//! Generates the C header and the layouts of its growing structs into `OUT_DIR`, and gives the
//! shared library the name by which programs load it.

use cbindgen::{Bindings, Builder, Config, ir::ItemContainer};
use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=src/capi");
    let whole = parse("src/capi/mod.rs", config());
    let write = |name, text| fs::write(Path::new(&variable("OUT_DIR")).join(name), text);
    write("gridplay.h", header(&whole)).expect("writable");
    write("layouts.rs", layouts(&whole)).expect("writable");

    // These names never change, because no release breaks a program.
    let name = match &*variable("CARGO_CFG_TARGET_OS") {
        "linux" | "freebsd" | "netbsd" | "openbsd" => "-soname,libgridplay.so.0",
        "android" => "-soname,libgridplay.so",
        "macos" | "ios" => "-install_name,@rpath/libgridplay.0.dylib",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{name}");
}

fn variable(name: &str) -> String {
    env::var(name).expect("set by Cargo")
}

fn read(path: &str) -> String {
    // Git on Windows may have changed the line ends.
    fs::read_to_string(path).expect("readable").replace('\r', "")
}

fn config() -> Config {
    Config::from_file("src/capi/header/cbindgen.toml").expect("valid config")
}

fn parse(path: &str, config: Config) -> Bindings {
    Builder::new().with_config(config).with_src(path).generate().expect("the C layer parses")
}

/// The template, with a section for each public module of the C layer.
fn header(whole: &Bindings) -> String {
    let (mut contents, mut sections) = (Vec::new(), String::new());
    let modules = read("src/capi/mod.rs");
    for module in modules.lines().filter_map(|line| line.strip_prefix("pub mod ")) {
        let stem = format!("src/capi/{}", module.trim_end_matches(';'));
        let path =
            stem.clone() + if Path::new(&stem).join("mod.rs").exists() { "/mod.rs" } else { ".rs" };
        let (title, rule) = (title(&path), "=".repeat(97));
        sections +=
            &format!("\n// {rule}\n// {title}\n// {rule}\n\n{}", declarations(&path, whole));
        contents.push(format!("// - {title}"));
    }
    let functions = whole.functions.iter().map(|function| function.path.name());
    for name in functions.chain(whole.constants.iter().map(|constant| constant.path.name())) {
        assert!(sections.contains(name), "{name} must be under a `pub mod` of src/capi/mod.rs");
    }
    let mut header = read("src/capi/header/header.h.in");
    for part in ["VERSION", "VERSION_MAJOR", "VERSION_MINOR", "VERSION_PATCH"] {
        header = header.replace(&format!("@{part}@"), &variable(&format!("CARGO_PKG_{part}")));
    }
    header.replace("@CONTENTS@", &contents.join("\n")).replace("@SECTIONS@", &sections)
}

/// The first sentence of a module's opening comment.
fn title(path: &str) -> String {
    let source = read(path);
    source.trim_start_matches("//! ").split(['.', '\n']).next().unwrap_or_default().to_owned()
}

/// What one module declares, in C.
fn declarations(path: &str, whole: &Bindings) -> String {
    let name = |item: &ItemContainer| item.deref().export_name().to_owned();
    let mut config = config();
    // cbindgen would drop a type that only other modules' functions take.
    config.export.include = whole.items.iter().map(name).collect();
    let mut text = Vec::new();
    parse(path, config).write(&mut text);
    String::from_utf8_lossy(&text).lines().map(tidy).collect()
}

fn tidy(line: &str) -> String {
    match line.split_once(" -") {
        // cbindgen leaves negative constants bare, which is unsafe in a macro.
        Some((name, value)) if line.starts_with("#define") => format!("{name} (-{value})\n"),
        _ if line.starts_with("typedef") => format!("{line}\n"),
        // It tags only the structs of the module at hand.
        _ => line.replace("struct gridplay_", "gridplay_") + "\n",
    }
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
