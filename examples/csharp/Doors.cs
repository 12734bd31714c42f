// Checks a level for the door exploit, and prints its fix.
// Usage: Doors [--step-order up,down,left,right] LEVEL
// Exits with 0 if the level is safe, 1 if it is not, and 2 on an error.
using System;
using System.IO;
using System.Linq;
using Gridplay;

static class Doors
{
    static int Main(string[] arguments)
    {
        try
        {
            bool hasOrder = arguments.Length == 3 && arguments[0] == "--step-order";
            if (arguments.Length != 1 && !hasOrder)
                throw new ArgumentException("name one level file, after --step-order ORDER if you give that");
            var rules = new MazeRules { JoinLifts = true, AnyTies = !hasOrder };
            if (hasOrder) rules.StepOrder = Array.ConvertAll(arguments[1].Split(','), Direction);
            var lines = File.ReadLines(arguments.Last()).Select(line => line.Trim());
            return Report(lines.Where(line => line != "").ToArray(), rules);
        }
        catch (Exception error)
        {
            Console.Error.WriteLine($"error: {error.Message}");
            return 2;
        }
    }

    static MazeDirections Direction(string name) => Enum.Parse<MazeDirections>(name, ignoreCase: true);

    static int Report(string[] level, MazeRules rules)
    {
        int[,] moves;
        MazeVerdictKind verdict = Maze.Check(level, rules, out moves).Kind;
        Console.WriteLine(verdict == MazeVerdictKind.NoRoute ? "No route" : verdict.ToString());

        int endless = moves.Cast<int>().Count(count => count == Maze.Forever);
        int stranded = moves.Cast<int>().Count(count => count == Maze.NoRoute);
        if (stranded > 0) Console.WriteLine($"Cells with no route to an exit: {stranded}");
        Console.WriteLine($"Cells where an enemy can be kept walking for ever: {endless}");

        string[] mended = Maze.Fix(level, rules);
        for (int y = 0; y < level.Length; y++)
            for (int x = 0; x < level[y].Length; x++)
                if (mended[y][x] != level[y][x]) Console.WriteLine($"Hold open the door at {x},{y}");
        return verdict == MazeVerdictKind.Safe ? 0 : 1;
    }
}
