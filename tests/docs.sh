# Builds and runs the docs' snippets in the languages that the arguments name. A program must print
# its "Prints:" comments, and a console session the lines between its commands. A session that
# needs Python or Lua has the language "scripted", so that `make test` can leave it out.
source "$(dirname "$0")/check.sh"
export CARGO_HOME=${CARGO_HOME:-~/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-~/.rustup}
export HOME=$scratch LD_LIBRARY_PATH=$PWD/target/release PYTHONPATH=$PWD/examples/python
flags=(-Wall -Wextra -Wpedantic -Werror -Iinclude -Ltarget/release)

# Each snippet becomes the file PAGE-LINE.LANGUAGE, in a folder that looks like the checkout.
for page in README.md docs/*.md; do
    awk -v name="$scratch/$(basename "$page" .md)" '
        /^```/ { file = file ? "" : sprintf("%s-%03d.%s", name, NR, substr($0, 4)); next }
        file { print > file }' "$page"
done
ln -s "$PWD"/* "$scratch"
cd "$scratch" || exit
grep -lE '^\$ (.*[|&;] *)?(gridplay|python3|pip|luajit) ' ./*.console |
    while read -r session; do mv "$session" "${session%.*}.scripted"; done
mkdir bin
printf '#!/bin/sh\nexec python3 -B -m gridplay "$@"\n' > bin/gridplay
chmod +x bin/gridplay
PATH=$scratch/bin:$PATH
cp "$(ls README-*.c | head -n 1)" app.c

prints() { "${@:2}" | diff - <(sed -n 's/.* Prints: //p' "$1"); }

try_c() { cc -std=c99 "${flags[@]}" "$1" -lgridplay -o snippet; prints "$1" ./snippet; }

try_cpp() { c++ -std=c++17 "${flags[@]}" "$1" -lgridplay -o snippet; prints "$1" ./snippet; }

try_python() { prints "$1" python3 -B "$1"; }

try_console() { sed -n 's/^\$ //p' "$1" | bash -e | diff - <(grep -v '^\$ ' "$1"); }

try_scripted() { try_console "$1"; }

# These are written for a user's shell. CI runs the test command itself.
try_sh() { sed '/^make test/d' "$1" | env -u LD_LIBRARY_PATH bash -e; }

# It finds the library that the sh snippets installed.
try_cmake() {
    cp "$1" CMakeLists.txt
    cmake -B build -DCMAKE_PREFIX_PATH="$HOME/.local"
    cmake --build build
    prints app.c env -u LD_LIBRARY_PATH build/app
}

every_snippet_has_a_runner() {
    for snippet in *-[0-9][0-9][0-9].*; do declare -F "try_${snippet##*.}"; done
}

run every_snippet_has_a_runner
shopt -s nullglob
for language; do
    for snippet in *-[0-9][0-9][0-9]."$language"; do run "try_$language" "$snippet"; done
done
report
