# Makes the packages, and installs the Python one in each way that users do, into fresh environments
# outside the checkout. It needs the tools that .ci/run installs. tests/web tries the npm package.
source "$(dirname "$0")/check.sh"
unset PYTHONPATH GRIDPLAY_LIBRARY LD_LIBRARY_PATH
version=$(header_version)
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

# Usage: an_index_would_take WHEEL
an_index_would_take() {
    local tag=${1##*-}
    auditwheel show "$1" | tr '\n' ' ' | tr -s ' ' | holds "consistent with the following platform tag: \"${tag%.whl}\""
    twine check --strict "$1"
}

one_target_makes_every_package() {
    make -C "$checkout" packages PACKAGES="$scratch/dist" ZIG="$checkout/target/tools/bin/zig"
    LC_ALL=C ls dist | diff - <(printf "gridplay-$version%s\n" \
        -py3-none-manylinux_2_17_x86_64.whl -x86_64-unknown-linux-gnu.tar.gz .tgz)
    an_index_would_take dist/*.whl
}

# Its shared library was linked anew, and the wheel has the same one.
the_c_archive_works_where_it_is_unpacked() {
    tar -xf dist/*-linux-gnu.tar.gz
    local lib=$scratch/gridplay-$version-x86_64-unknown-linux-gnu/lib flags
    read -ra flags < <(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs gridplay)
    cd "$checkout"
    nm -D --defined-only -j "$lib/libgridplay.so" | sort | diff - <(header_functions)
    for source in tests/c/contract*.c tests/hosts/{float_mode,thread_cancel}.c; do
        cc -pthread -Itests/c "$source" "${flags[@]}" -lm -o "$scratch/test"
        LD_LIBRARY_PATH=$lib "$scratch/test"
    done
    objdump -p "$scratch/test" | holds libgridplay.so.0
}

installs_from_a_wheel() { install_and_use wheel dist/*.whl; }

# As for `pip install ./examples/python`, the system's own linker decides which glibc is needed.
a_plain_build_is_tagged_for_what_it_needs() {
    wheel/bin/pip wheel --quiet --no-deps --wheel-dir plain "$checkout/examples/python"
    an_index_would_take plain/*.whl
    wheel/bin/pip install --dry-run --force-reinstall --no-deps plain/*.whl
}

pictures_are_an_extra() {
    local draw=(wheel/bin/gridplay board "$checkout/examples/samples/classic.txt" --picture board.png)
    { "${draw[@]}" 2>&1 || echo "exit $?"; } | holds "gridplay[pictures]" "exit 2"
    wheel/bin/pip install --quiet --no-compile "$(echo dist/*.whl)[pictures]"
    "${draw[@]}"
    [ -s board.png ]
}

installs_from_an_sdist() {
    python3 -m build --sdist --outdir source "$checkout/examples/python"
    build_quickly
    install_and_use sdist source/*.tar.gz
}

# From a new repository, so that uncommitted changes are tried too.
installs_from_git() {
    mkdir repository
    (cd "$checkout" && git ls-files -z --cached --others --exclude-standard |
        tar -c --null --ignore-failed-read -T -) | tar -x -C repository
    git -C repository init --quiet
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid commit --quiet -m Copy
    build_quickly
    install_and_use git "git+file://$scratch/repository#subdirectory=examples/python"
}

export PIP_DISABLE_PIP_VERSION_CHECK=1
run one_target_makes_every_package
run the_c_archive_works_where_it_is_unpacked
run installs_from_a_wheel
run a_plain_build_is_tagged_for_what_it_needs
run pictures_are_an_extra
run installs_from_an_sdist
run installs_from_git
report
