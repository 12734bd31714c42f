// Each rule and each function, through the C# layer, on levels small enough to work out by hand.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Gridplay;

static class MazeTests
{
    static readonly string[] Ring = { "...?..E", ".#####.", "......." };
    static readonly string[] Tied = { "..?", ".#.", "..E" };
    static readonly string[] Hall = { "..?.E" };

    static MazeCell At(int x, int y) => new MazeCell(x, y);

    static string Text(Array values) => string.Join(" ", values.Cast<object>());

    static void Same(object expected, object found)
    {
        if (!Equals(expected, found)) throw new InvalidOperationException($"expected {expected}, but found {found}");
    }

    static T Throws<T>(string words, Action action) where T : Exception
    {
        try { action(); }
        catch (T error) when (error.Message.Contains(words)) { return error; }
        throw new InvalidOperationException($"expected an error that says {words}");
    }

    public static void TheCallsOfRelease02StillWork()
    {
        var rules = new MazeRules { AllowCutOff = false, JoinLifts = true, Diagonals = Diagonals.Never };
        rules.ClosedCost = 0u;
        rules.StraightCost = rules.DiagonalCost = 10;
        int[,] moves = Maze.Solve(Ring, rules);
        Same("3 7", $"{moves.GetLength(0)} {moves.GetLength(1)}");
        Same($"{Maze.Forever} {Maze.Wall} 0", $"{moves[0, 2]} {moves[1, 1]} {moves[0, 6]}");
        Same(Maze.NoRoute, Maze.Solve(new[] { ".#E" })[0, 0]);
        Same("......E .#####. .......", Text(Maze.Fix(Ring)));
        Same(2, Throws<GridplayException>("no exit", () => Maze.Fix(new[] { "..." }, rules)).Status);
    }

    public static void TiesGoByTheOrderUnlessAnyIsAllowed()
    {
        var rightFirst = new[] { MazeDirections.Right, MazeDirections.Left, MazeDirections.Up, MazeDirections.Down };
        Same(4, Maze.Solve(Tied)[0, 0]);
        Same(Maze.Forever, Maze.Solve(Tied, new MazeRules { StepOrder = rightFirst })[0, 0]);
        Same(Maze.Forever, Maze.Solve(Tied, new MazeRules { AnyTies = true })[0, 0]);
    }

    public static void CutOffsAndClosedCostsCount()
    {
        Same("4 3 2 1 0", Text(Maze.Solve(Hall)));
        Same("-1 -1 2 1 0", Text(Maze.Solve(Hall, new MazeRules { AllowCutOff = true })));
        Same(4, Maze.Solve(Ring, new MazeRules { ClosedCost = 1 })[0, 2]);
        Same(Maze.Forever, Maze.Solve(Ring, new MazeRules { ClosedCost = 65537 })[0, 2]);
    }

    public static void DiagonalsAndCostsCount()
    {
        string[] open = { "..", ".E" }, corner = { ".#", ".E" }, shut = { ".#", "#E" };
        Func<Diagonals, string> moves = mode =>
            string.Join(" ", new[] { open, corner, shut }.Select(level => Maze.Solve(level, new MazeRules { Diagonals = mode })[0, 0]));
        Same("2 2 -2", moves(Diagonals.Never));
        Same("1 2 -2", moves(Diagonals.BothClear));
        Same("1 1 -2", moves(Diagonals.EitherClear));
        Same("1 1 1", moves(Diagonals.Always));
        Same(2, Maze.Solve(open, new MazeRules { Diagonals = Diagonals.Always, StraightCost = 2, DiagonalCost = 5 })[0, 0]);
        Same(1, Maze.Solve(open, new MazeRules { Diagonals = Diagonals.Always, StraightCost = 3, DiagonalCost = 5 })[0, 0]);
        var mud = new ushort[,] { { 1, 9, 1 }, { 1, 1, 1 } };
        Same("4 1 0 3 2 1", Text(Maze.Solve(new[] { "..E", "..." }, new MazeRules { Costs = mud })));
    }

    public static void GatesAreJoinedAndNumbered()
    {
        string[] level = { "??.", "..?" };
        Same("1 2 0 0 0 3", Text(Maze.Gates(level)));
        Same("1 1 0 0 0 2", Text(Maze.Gates(level, new MazeRules { JoinLifts = true })));
        Same("1 2 0 0 0 2", Text(Maze.Gates(level, new MazeRules { Gates = new uint[,] { { 0, 7, 0 }, { 0, 0, 7 } } })));
    }

    public static void LinksAreSteps()
    {
        var rules = new MazeRules { Links = new List<MazeLink> { new MazeLink(At(0, 0), At(4, 0), 3), new MazeLink(At(1, 0), At(4, 0), 4) } };
        bool[] forced;
        Same("1 3 2 1 0", Text(Maze.Solve(new[] { "....E" }, rules)));
        Same("None Right Right Right None", Text(Maze.Steps(new[] { "....E" }, rules, out forced)));
        Same("True False", Text(forced));
        rules.LinksOnly = true;
        Same("1 1 -2 -2 0", Text(Maze.Solve(new[] { "....E" }, rules)));
    }

    public static void TheAuditAndTheFixHeedTheStarts()
    {
        MazeFinding finding = Maze.Audit(Ring, starts: new[] { At(2, 0) }).Single();
        Same("3,0 2,0 False False 8", $"{finding.Gate} {finding.Start} {finding.Target.HasValue} {finding.Seals} {finding.Detour}");
        Same(1, Maze.Audit(Ring).Length);
        Same(true, Maze.Audit(Hall, new MazeRules { AllowCutOff = true }).Single().Seals);
        var safe = new[] { At(6, 2), At(5, 0) };
        Same(0, Maze.Audit(Ring, starts: safe).Length);
        Same(Text(Ring), Text(Maze.Fix(Ring, starts: safe)));
        Same("......E", Maze.Fix(Ring, starts: safe.Concat(new[] { At(2, 0) }))[0]);
    }

    public static void AChaseNeedsNoExit()
    {
        MazeFinding[] findings = Maze.Chase(new[] { "...?...#...?...", ".#####.#.#####.", ".......#......." });
        Same("3,0 11,0", Text(findings.Select(finding => finding.Gate).ToArray()));
        foreach (MazeFinding finding in findings)
            Same(true, finding.Target == At(finding.Gate.X - 1, 0) || finding.Target == At(finding.Gate.X + 1, 0));
    }

    public static void AVerdictArrivesWhole()
    {
        Func<MazeVerdict, string> told = verdict => $"{verdict.Kind} {verdict.IsExploitable} [{verdict.Start}] " +
            $"[{verdict.Target}] [{verdict.StrandedStart}] {verdict.MostSteps} {verdict.GatesInPlay} of {verdict.GateCount}";
        Same("Exploitable True [0,1] [] [] 0 1 of 1", told(Maze.Check(Ring, starts: new[] { At(4, 0), At(0, 1) })));
        Same("NoRoute False [] [] [5,0] 2 1 of 1", told(Maze.Check(new[] { "..?E#." }, starts: new[] { At(1, 0), At(5, 0) })));
        int[,] moves;
        Same("Safe False [] [] [] 3 1 of 2", told(Maze.Check(new[] { "..?E#?" }, new MazeRules(), out moves)));
        Same("3 2 1 0 -3 -2", Text(moves));
    }

    public static void AChaseIsARule()
    {
        var rules = new MazeRules { Chase = true };
        string[] level = { "...?...", ".#####.", "......." };
        Same(true, Maze.Check(level, rules).Target.HasValue && Maze.Exploit(level, rules).Target.HasValue);
        Same(At(3, 0), Maze.Audit(level, rules).Single().Gate);
        Same(MazeVerdictKind.Safe, Maze.Check(Maze.Fix(level, rules), rules).Kind);
        Throws<GridplayException>("chase", () => Maze.Solve(Ring, rules));
    }

    public static void AnExploitHasCuesUnlessItNeedsLuckOrSeveralDoors()
    {
        string[] doors = { "E?....E#", "########", "E?.....E" };
        Same(At(1, 2), Maze.Exploit(doors).Gate);
        MazeExploit picked = Maze.Exploit(doors, starts: new[] { At(2, 0) }, gate: At(1, 0));
        Same("2,0 1,0 False False", $"{picked.Start} {picked.Gate} {picked.Target.HasValue} {picked.NeedsLuck}");
        Same("Close Open None", $"{picked.Cues[0, 2]} {picked.Cues[0, 3]} {picked.Cues[2, 2]}");
        Same(4, picked.Play.Events.Length - picked.Play.LoopStart);
        Same(null, Maze.Exploit(doors, starts: new[] { At(2, 0) }, gate: At(1, 2)));
        Same(null, Maze.Exploit(Hall));

        MazeExploit lucky = Maze.Exploit(Tied, new MazeRules { AnyTies = true });
        Same(true, lucky.NeedsLuck && lucky.Cues == null);
        MazeExploit both = Maze.Exploit(new[] { "E?..?E" });
        Same(true, both.Gate == null && both.Cues == null);
        Throws<ArgumentException>("the gate is at 7,0", () => Maze.Exploit(Ring, gate: At(7, 0)));
    }

    public static void APlayLoopsOrEnds()
    {
        Func<MazePlay, string> told = play => string.Concat(play.Events.Select(each => $"{each.Kind} {each.Cell}; ")) + play.LoopStart;
        Same("Step 3,0; Step 4,0; ", told(Maze.Play(Hall, new MazeRules(), At(2, 0))));
        Same("Close 2,0; 1", told(Maze.Play(Hall, new MazeRules { AllowCutOff = true }, At(1, 0))));
        MazePlay endless = Maze.Play(Ring, new MazeRules(), At(2, 0));
        var loop = endless.Events.Skip(endless.LoopStart.Value).Select(each => each.Kind);
        Same("Step Close Open", Text(loop.Distinct().OrderBy(kind => kind).ToArray()));
    }

    // The layer first makes room for as many events as there are cells.
    public static void ALongPlayArrivesWhole()
    {
        MazePlay play = Maze.Play(new[] { "...", ".#?", ".?E" }, new MazeRules(), At(0, 0));
        MazeCell[] walk = play.Events.Where(each => each.Kind == MazeEventKind.Step).Select(each => each.Cell).ToArray();
        Same(true, play.Events.Length > 9);
        Same("0,1 0,2 0,1 0,0 1,0 2,0 1,0 0,0 0,1 0,2", Text(walk));
    }

    public static void TheBestMoveClosesTheDoor()
    {
        string[] setting;
        Same(At(1, 0), Maze.BestMove(Ring, new MazeRules(), Maze.Solve(Ring), At(2, 0), out setting));
        Same("...#..E", setting[0]);
    }

    public static void BadInputIsRefusedByName()
    {
        Throws<ArgumentException>("no rows", () => Maze.Solve(Array.Empty<string>()));
        Throws<ArgumentException>("row 1", () => Maze.Solve(new[] { "..E", ".." }));
        Throws<GridplayException>("column 1", () => Maze.Solve(new[] { ".\u013FE" }));
        Throws<ArgumentException>("Costs must have 3 rows", () => Maze.Solve(Ring, new MazeRules { Costs = new ushort[7, 3] }));
        Throws<ArgumentException>("Gates must have 3 rows", () => Maze.Solve(Ring, new MazeRules { Gates = new uint[3, 6] }));
        Throws<ArgumentException>("4 directions", () => Maze.Solve(Ring, new MazeRules { StepOrder = new MazeDirections[3] }));
        Throws<GridplayException>("step_order", () => Maze.Solve(Ring, new MazeRules { StepOrder = Enumerable.Repeat(MazeDirections.Up, 4).ToArray() }));
        // Cell 7,0 would otherwise be taken for 0,1.
        Throws<ArgumentException>("a start is at 7,0", () => Maze.Fix(Ring, starts: new[] { At(7, 0) }));
        Throws<ArgumentException>("the start is at -1,1", () => Maze.Play(Ring, new MazeRules(), At(-1, 1)));
        var links = new[] { new MazeLink(At(0, 0), At(6, 0)), new MazeLink(At(0, 0), At(0, 3)) };
        Throws<ArgumentException>("target of link 1", () => Maze.Solve(Ring, new MazeRules { Links = links }));
        links[1].Target = At(1, 1);
        Throws<GridplayException>("wall", () => Maze.Solve(Ring, new MazeRules { Links = links }));
    }

    // An argument names the library's folder.
    static int Main(string[] arguments)
    {
        Maze.LibraryFolder = arguments.FirstOrDefault();
        MethodInfo[] tests = typeof(MazeTests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        int failed = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException error)
        {
            Console.WriteLine($"test {test.Name} ... FAILED\n{error.InnerException}");
            return false;
        }
    }
}
