# Sourcing this sets .NET up to work offline, to build under target/, and to leave no server running.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_NOLOGO=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false UseAppHost=false
export ArtifactsPath=$PWD/target/dotnet RestoreSources=$PWD/tests/csharp
