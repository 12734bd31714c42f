# The shell tests' runner. Sourcing it moves to the top of the checkout and makes $scratch.
set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
source tests/shared.sh
checkout=$PWD scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0 failed=0

# Runs a command as one test, which stops at its first failure. Its output shows only then.
run() {
    local began=$SECONDS
    (set -e; "$@") > "$scratch/log" 2>&1 < /dev/null
    # Testing the subshell itself would turn `set -e` off inside it.
    if [ $? = 0 ]; then
        passed=$((passed + 1))
        echo "test $* ... ok"
    else
        failed=$((failed + 1))
        echo "test $* ... FAILED"
        cat "$scratch/log"
    fi
    ((SECONDS - began < 20)) || echo "    took $((SECONDS - began)) s"
}

report() {
    echo "$passed passed, $failed failed"
    [ "$failed" = 0 ] && [ "$passed" != 0 ]
}

# Fails unless standard input holds each argument.
holds() {
    local text words
    text=$(cat)
    for words; do
        [[ $text == *"$words"* ]] || { printf 'expected "%s" in:\n%s\n' "$words" "$text"; return 1; }
    done
}

# For a build that only shows that the library installs or links. It is not optimised, and it shares
# its dependencies with the other builds, but never the library itself.
build_quickly() {
    export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_BUILD_BUILD_DIR=$scratch/intermediates
    lend_dependencies "$CARGO_BUILD_BUILD_DIR"
    cargo clean --quiet --release --package gridplay --manifest-path "$checkout/Cargo.toml" --target-dir "$scratch/none"
}

header_version() { sed -n 's/^#define GRIDPLAY_VERSION "\(.*\)"/\1/p' include/gridplay.h; }

header_functions() { sed -n 's/^[A-Za-z].*\(gridplay_[a-z0-9_]*\)(.*/\1/p' include/gridplay.h | sort; }
