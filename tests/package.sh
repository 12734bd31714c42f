# Installs the Python package in each way that users do, into fresh environments outside the
# checkout, and uses it there. It needs Python's `build`.
source "$(dirname "$0")/check.sh"
unset PYTHONPATH GRIDPLAY_LIBRARY LD_LIBRARY_PATH
checkout=$PWD
version=$(sed -n 's/^#define GRIDPLAY_VERSION "\(.*\)"/\1/p' include/gridplay.h)
cd "$scratch" || exit

# Installs the second argument into a new environment named by the first, and tries it.
install_and_use() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --no-compile "$2"
    "$1/bin/python" - "$version" <<'PYTHON'
import importlib.metadata, pathlib, sys
import gridplay
from gridplay._loader import library

package = pathlib.Path(gridplay.__file__).resolve().parent
assert package.is_relative_to(pathlib.Path(sys.prefix).resolve())
assert pathlib.Path(library()._name).parent == package and (package / "py.typed").exists()
assert gridplay.version() == importlib.metadata.version("gridplay") == sys.argv[1]
PYTHON
    "$1/bin/gridplay" board "$checkout/tests/cases/as-saved/config.yaml" | holds 21.58043132
    local status=0
    "$1/bin/gridplay" level "$checkout/examples/samples/level.txt" --json > level.json || status=$?
    [ "$status" = 1 ]
    holds exploitable < level.json
}

# Builds elsewhere share the compiled dependencies, and never the library itself.
forget_the_library() {
    export CARGO_TARGET_DIR=$checkout/target/package
    cargo clean --quiet --release --package gridplay --manifest-path "$checkout/Cargo.toml"
}

installs_from_a_wheel() {
    python3 -m build --wheel --outdir dist "$checkout/examples/python"
    [ ! -e "dist/gridplay-$version-py3-none-any.whl" ]
    install_and_use wheel dist/*.whl
}

pictures_are_an_extra() {
    local draw=(wheel/bin/gridplay board "$checkout/examples/samples/classic.txt" --picture board.png)
    { "${draw[@]}" 2>&1 || echo "exit $?"; } | holds "gridplay[pictures]" "exit 2"
    wheel/bin/pip install --quiet --no-compile "$(echo dist/*.whl)[pictures]"
    "${draw[@]}"
    [ -s board.png ]
}

installs_from_an_sdist() {
    python3 -m build --sdist --outdir dist "$checkout/examples/python"
    forget_the_library
    install_and_use sdist dist/*.tar.gz
}

# From a new repository, so that uncommitted changes are tried too.
installs_from_git() {
    mkdir repository
    (cd "$checkout" && git ls-files -z --cached --others --exclude-standard |
        tar -c --null --ignore-failed-read -T -) | tar -x -C repository
    git -C repository init --quiet
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid commit --quiet -m Copy
    forget_the_library
    install_and_use git "git+file://$scratch/repository#subdirectory=examples/python"
}

export PIP_DISABLE_PIP_VERSION_CHECK=1
run installs_from_a_wheel
run pictures_are_an_extra
run installs_from_an_sdist
run installs_from_git
report
