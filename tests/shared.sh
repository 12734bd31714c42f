# What .ci/run and the shell tests both need. Source it from the top of the checkout.

release_build=$PWD/target/release

# Usage: lend_dependencies FOLDER
# Starts a new build folder with a copy of what `make` has built, so that Cargo need not compile
# cbindgen and the macros again. It would all the same under another Rust, or another `lto` setting.
lend_dependencies() {
    [ -d "$release_build/deps" ] && [ ! -d "$1/release" ] || return 0
    mkdir -p "$1/release"
    flock "$release_build/.cargo-lock" cp -a "$release_build"/{.fingerprint,build,deps} "$1/release"
}

# Usage: check_names KIND "KNOWN..." GIVEN...
check_names() {
    local name
    for name in "${@:3}"; do
        [[ " $2 " == *" $name "* ]] || { echo "error: no $1 is called $name; they are $2" >&2; exit 2; }
    done
}
