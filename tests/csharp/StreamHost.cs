// Runs MazeTests as Godot's editor runs a game: loaded from a stream, into a context that is later unloaded.
// Usage: dotnet Tests.dll COPY_OF_TESTS_DLL ARGUMENTS...
using System;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

static class StreamHost
{
    static int Main(string[] arguments)
    {
        // Godot makes the game's folder the base directory.
        AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", Path.GetDirectoryName(arguments[0]));
        WeakReference context = RunAndUnload(arguments[0], arguments[1..], out int status);
        for (int round = 0; round < 20 && context.IsAlive; round++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        if (!context.IsAlive) return status;
        Console.WriteLine("The game could not be unloaded.");
        return 1;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference RunAndUnload(string game, string[] arguments, out int status)
    {
        var context = new AssemblyLoadContext("game", isCollectible: true);
        using var stream = File.OpenRead(game);
        Type tests = context.LoadFromStream(stream).GetType(nameof(MazeTests));
        status = (int)tests.GetMethod("Main", BindingFlags.NonPublic | BindingFlags.Static).Invoke(null, [arguments]);
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }
}
