# Packs the npm package and uses it from a project outside the checkout, and then tries the playground in browsers.
# It needs tools.sh, a Rust that can build for WebAssembly, and `make library` and NumPy for the Python command.
# The arguments pick some of the tests.
source "$(dirname "$0")/../check.sh"
source tests/checker.sh

# Moves to a new project that has installed the package.
enter_project() {
    local project
    project=$(mktemp -d -p "$scratch")
    make -C examples/js PACKAGES="$project"
    cd "$project"
    echo '{"type": "module"}' > package.json
    npm install --offline --no-audit --no-fund ./gridplay-*.tgz
}

package() {
    enter_project
    cp "$checkout/tests/web/package.test.mjs" .
    node package.test.mjs
}

types() {
    enter_project
    cp "$checkout/tests/web/types.ts" .
    for modules in nodenext preserve; do
        "$checkout/target/web-tools/node_modules/.bin/tsc" --strict --noEmit --target es2022 --module $modules types.ts
    done
}

bundlers() {
    enter_project
    node "$checkout/tests/web/bundlers.test.mjs"
}

readme() {
    enter_project
    sed -n '/^```js/,/^```/{/^```/!p}' node_modules/gridplay/README.md > readme.mjs
    node readme.mjs | diff - <(sed -n 's/.* Prints: //p' readme.mjs)
}

checker() {
    make -C examples/js files
    checks_levels node examples/js/doors.mjs
}

playground() {
    make -C examples/playground site
    node tests/web/page.test.mjs
}

firefox() {
    make -C examples/playground site
    GRIDPLAY_BROWSER=firefox node --test-name-pattern='opens on the sample|table of verdicts' tests/web/page.test.mjs
}

[ $# != 0 ] || set -- package types bundlers readme checker playground firefox
for name; do run "$name"; done
report
