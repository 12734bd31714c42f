# Lints the C# layer, and tries it on Mono and on .NET. It needs the tools of tests/ports/tools.sh.
source "$(dirname "$0")/../check.sh"
source tests/csharp/dotnet.sh
source tests/checker.sh
unset LD_LIBRARY_PATH
PATH=$PATH:$PWD/target/tools/bin
library=$PWD/target/release/libgridplay.so

compile_for_mono() { mcs -warn:4 -warnaserror -out:"$scratch/program.exe" examples/csharp/Gridplay.cs "$@"; }

is_formatted() { dotnet format whitespace --folder --verify-no-changes --include {examples,tests}/csharp/*.cs; }

on_mono() {
    compile_for_mono tests/csharp/MazeTests.cs
    LD_LIBRARY_PATH=target/release mono "$scratch/program.exe"
}

# Usage: linked_into_the_game PLATFORM
# The library's functions are among the program's own, and no library can be found by its name.
linked_into_the_game() {
    compile_for_mono tests/csharp/MazeTests.cs -define:"$1"
    LD_PRELOAD=$library mono "$scratch/program.exe"
}

the_checker_on_mono() {
    compile_for_mono examples/csharp/Doors.cs
    LD_LIBRARY_PATH=target/release checks_levels mono "$scratch/program.exe"
}

# Many projects turn the checking of nulls on.
the_checker_on_dotnet() {
    dotnet build examples/csharp -warnaserror -p:Nullable=enable --output "$scratch/doors"
    checks_levels dotnet "$scratch/doors/Doors.dll"
}

on_dotnet_from_a_stream() {
    dotnet build tests/csharp -warnaserror --output "$scratch/host"
    local host=(dotnet "$scratch/host/Tests.dll" "$scratch/game/Tests.dll")
    mkdir "$scratch/game"
    cp "$scratch/host/Tests.dll" "$scratch/game"
    ("${host[@]}" || echo refused) | holds DllNotFoundException "$scratch/game/libgridplay.so" refused
    "${host[@]}" "$(dirname "$library")"
    cp "$library" "$scratch/game"
    "${host[@]}"
}

run is_formatted
run on_mono
run linked_into_the_game UNITY_IOS
run linked_into_the_game UNITY_WEBGL
run the_checker_on_mono
run the_checker_on_dotnet
run on_dotnet_from_a_stream
report
