# Builds and runs the docs' snippets in the languages that the arguments name. A program must print
# its "Prints:" comments, and a console session the lines between its commands. So that `make test`
# can leave them out, a session that needs Python or Lua has the language "scripted", commands that
# need Node have the language "node", and those that need other tools of `make ports` have "ported".
source "$(dirname "$0")/check.sh"
source tests/csharp/dotnet.sh
export CARGO_HOME=${CARGO_HOME:-~/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-~/.rustup}
export HOME=$scratch LD_LIBRARY_PATH=$PWD/target/release PYTHONPATH=$PWD/examples/python
flags=(-Wall -Wextra -Wpedantic -Werror -Iinclude -Ltarget/release "-Wl,-rpath,$PWD/target/release")

# Each snippet becomes the file PAGE-LINE.LANGUAGE, in a folder that looks like the checkout. One
# that only shows data is left out, unless its fence gives a file name for the sessions to read.
for page in README.md docs/*.md; do
    awk -v folder="$scratch/" -v page="$(basename "$page" .md)" '
        /^```/ && file { file = ""; next }
        /^```[a-z]+ ./ { file = folder $2; next }
        /^```(text|json|csv|yaml|toml|xml)$/ { file = "/dev/null"; next }
        /^```/ { file = sprintf("%s%s-%03d.%s", folder, page, NR, substr($0, 4)); next }
        file { print > file }' "$page"
done
for entry in *; do [ "$entry" = CMakeLists.txt ] || ln -s "$PWD/$entry" "$scratch"; done
cd "$scratch" || exit
shopt -s nullglob
programs=(README-*.c)
cp "${programs[0]}" app.c

# Usage: reclassify LANGUAGE PATTERN SNIPPETS...
reclassify() {
    for snippet in "${@:3}"; do
        if grep -qE "$2" "$snippet"; then mv "$snippet" "${snippet%.*}.$1"; fi
    done
}
reclassify node '^(\$ )?(node|npm|make (npm|playground))\b' ./*.console ./*.sh
reclassify ported 'RUST_TARGET=|^(\$ )?(mcs|dotnet) ' ./*.console ./*.sh
reclassify scripted '^\$ (.*[|&;] *)?(gridplay|python3|pip|luajit) ' ./*.console

mkdir bin
printf '#!/bin/sh\nexec python3 -B -m gridplay "$@"\n' > bin/gridplay
chmod +x bin/gridplay
PATH=$scratch/bin:$PATH

prints() { "${@:2}" | diff - <(sed -n 's/.* Prints: //p' "$1"); }

try_c() { cc -std=c99 "${flags[@]}" "$1" -lgridplay -o snippet; prints "$1" ./snippet; }

try_cpp() { c++ -std=c++17 "${flags[@]}" "$1" -lgridplay -o snippet; prints "$1" ./snippet; }

try_python() { prints "$1" python3 -B "$1"; }

try_js() { prints "$1" node --input-type=module --eval "$(cat "$1")"; }

try_csharp() {
    mcs -warnaserror -out:snippet.exe "$1" examples/csharp/Gridplay.cs
    prints "$1" mono snippet.exe
}

try_console() { sed -n 's/^\$ //p' "$1" | bash -e | diff - <(grep -v '^\$ ' "$1"); }

try_scripted() { try_console "$1"; }

try_ported() { if grep -q '^\$ ' "$1"; then try_console "$1"; else try_sh "$1"; fi; }

try_node() { try_ported "$1"; }

# These are written for a user's shell. Other tests run the commands that are left out.
try_sh() { sed -E '/^make (test|ports|packages|playground)/d' "$1" | env -u LD_LIBRARY_PATH bash -e; }

# It finds the library that the sh snippets installed.
try_cmake() {
    cp "$1" CMakeLists.txt
    cmake -B build -DCMAKE_PREFIX_PATH="$HOME/.local"
    cmake --build build
    prints app.c env -u LD_LIBRARY_PATH build/app
}

every_snippet_has_a_runner() {
    for snippet in *-[0-9][0-9][0-9].*; do declare -F "try_${snippet##*.}" || { echo "$snippet"; return 1; }; done
}

run every_snippet_has_a_runner
for language; do
    for snippet in *-[0-9][0-9][0-9]."$language"; do run "try_$language" "$snippet"; done
done
report
