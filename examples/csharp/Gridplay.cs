// The maze of gridplay, through P/Invoke. This file drops into a Unity or Godot project as it is.
// gridplay.h is the full reference for each function and rule.
#if NETCOREAPP
// Mono's compiler does not know `#nullable disable`.
#pragma warning disable CS8600, CS8601, CS8602, CS8603, CS8604, CS8618, CS8625, CS8765
#endif
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Gridplay
{
    public enum Diagonals : uint { Never, BothClear, EitherClear, Always }

    /// <summary>Up is towards the top row.</summary>
    [Flags]
    public enum MazeDirections : byte
    {
        None = 0, Up = 1, Down = 2, Left = 4, Right = 8, UpLeft = 16, UpRight = 32, DownLeft = 64, DownRight = 128
    }

    /// <summary>A column and a row, from 0 at the top left.</summary>
    public struct MazeCell : IEquatable<MazeCell>
    {
        public readonly int X, Y;

        public MazeCell(int x, int y) { X = x; Y = y; }

        public static bool operator ==(MazeCell left, MazeCell right) => left.Equals(right);
        public static bool operator !=(MazeCell left, MazeCell right) => !left.Equals(right);
        public bool Equals(MazeCell other) => X == other.X && Y == other.Y;
        public override bool Equals(object obj) => obj is MazeCell && Equals((MazeCell)obj);
        public override int GetHashCode() => unchecked(X * 65599 + Y);
        public override string ToString() => $"{X},{Y}";
    }

    /// <summary>One step, one way, such as a staircase or a teleporter.</summary>
    public struct MazeLink
    {
        public MazeCell Source, Target;
        public uint Cost;

        public MazeLink(MazeCell source, MazeCell target, uint cost = 1) { Source = source; Target = target; Cost = cost; }
    }

    /// <summary>How the game's enemies move. A field that is zero or null has its default.</summary>
    public struct MazeRules
    {
        /// <summary>An enemy may take any cheapest step. Set this unless you know how he breaks ties.</summary>
        public bool AnyTies;
        /// <summary>Otherwise he prefers the four straight directions in this order.</summary>
        public MazeDirections[] StepOrder;
        public bool AllowCutOff, JoinLifts;
        public Diagonals Diagonals;
        public ushort StraightCost, DiagonalCost;
        public uint ClosedCost;
        /// <summary>By row and column, what multiplies the cost of entering a cell, from 1.</summary>
        public ushort[,] Costs;
        /// <summary>By row and column. Door cells with the same number, other than 0, move as one.</summary>
        public uint[,] Gates;
        public IReadOnlyList<MazeLink> Links;
        /// <summary>The links are the only steps, so the level can be any graph.</summary>
        public bool LinksOnly;
        /// <summary>Enemies hunt a player who stands still, and head for no exit.</summary>
        public bool Chase;
    }

    public enum MazeVerdictKind { Safe, Exploitable, NoRoute }

    public struct MazeVerdict
    {
        public MazeVerdictKind Kind;
        /// <summary>A level can be so, and have a start with no route as well.</summary>
        public bool IsExploitable;
        /// <summary>A start from which an enemy can be kept walking, and in a chase where the player stands.</summary>
        public MazeCell? Start, Target;
        /// <summary>A start with no route, if that is why the kind is NoRoute. Otherwise no door is in play.</summary>
        public MazeCell? StrandedStart;
        /// <summary>The longest walk from a start. It is 0 if the level is exploitable, and in a chase.</summary>
        public int MostSteps;
        /// <summary>How many doors there are, and how many of them an enemy can use.</summary>
        public int GateCount, GatesInPlay;
    }

    public enum MazeEventKind { Step, Close, Open }

    /// <summary>The enemy steps to the cell, or the player switches the door that is on it.</summary>
    public struct MazeEvent
    {
        public MazeEventKind Kind;
        public MazeCell Cell;
    }

    public struct MazePlay
    {
        public MazeEvent[] Events;
        /// <summary>The first event that repeats for ever: Events.Length if he ends sealed in, null if there is no loop.</summary>
        public int? LoopStart;
    }

    /// <summary>What the player does to the door before the enemy's step from a cell.</summary>
    public enum MazeCue : byte { None, Close, Open }

    public sealed class MazeExploit
    {
        public MazeCell Start;
        /// <summary>In a chase, where the player stands.</summary>
        public MazeCell? Target;
        /// <summary>The first cell of the door that is worked, or null if it takes several.</summary>
        public MazeCell? Gate;
        /// <summary>It may count on how the enemy breaks ties.</summary>
        public bool NeedsLuck;
        /// <summary>Where the enemy has a choice of steps, this follows one.</summary>
        public MazePlay Play;
        /// <summary>By row and column. They cover every choice, and are null if it needs luck or several doors.</summary>
        public MazeCue[,] Cues;
    }

    /// <summary>A door that is an exploit by itself, with every other door held open.</summary>
    public struct MazeFinding
    {
        /// <summary>The door's first cell.</summary>
        public MazeCell Gate;
        /// <summary>A cell from which this door keeps an enemy walking.</summary>
        public MazeCell Start;
        /// <summary>In a chase, where the player stands.</summary>
        public MazeCell? Target;
        /// <summary>Cut-offs are allowed, and closing the door leaves some cell with no route.</summary>
        public bool Seals;
        /// <summary>The most that closing the door adds to the cost of a route.</summary>
        public ulong Detour;
    }

    public class GridplayException : Exception
    {
        public readonly int Status;

        public GridplayException(int status, string message) : base(message) { Status = status; }
    }

    /// <summary>A level is its rows, top first: '.' floor, '#' wall, '?' door and 'E' exit.</summary>
    public static class Maze
    {
        public const int Forever = -1, NoRoute = -2, Wall = -3;

        /// <summary>Where .NET looks for the shared library last. The default is the program's folder.</summary>
        public static string LibraryFolder { get; set; }

        /// <summary>Whether the level is safe. No starts means every cell.</summary>
        public static MazeVerdict Check(string[] level, MazeRules rules = default(MazeRules),
            IEnumerable<MazeCell> starts = null)
        {
            using (var call = new Call(level, rules)) return Check(call, starts, null);
        }

        /// <summary>The same, along with what Solve returns. It takes no chase.</summary>
        public static MazeVerdict Check(string[] level, MazeRules rules, out int[,] moves,
            IEnumerable<MazeCell> starts = null)
        {
            using (var call = new Call(level, rules))
            {
                var flat = new int[call.Grid.Length];
                MazeVerdict verdict = Check(call, starts, flat);
                moves = call.ByRowAndColumn(flat);
                return verdict;
            }
        }

        static MazeVerdict Check(Call call, IEnumerable<MazeCell> starts, int[] moves)
        {
            UIntPtr[] indices = call.Starts(starts);
            var verdict = new Native.Verdict { StructSize = (UIntPtr)Marshal.SizeOf<Native.Verdict>() };
            call.Check(Native.gridplay_maze_check(call.Grid, call.Rows, call.Cols, ref call.Rules, indices,
                (UIntPtr)indices.Length, IntPtr.Zero, moves, ref verdict, out call.Error));
            return new MazeVerdict
            {
                Kind = verdict.Kind,
                IsExploitable = verdict.IsExploitable != 0,
                Start = call.CellOrNull(verdict.Start),
                Target = call.CellOrNull(verdict.Target),
                StrandedStart = call.CellOrNull(verdict.StrandedStart),
                MostSteps = (int)verdict.MostSteps,
                GateCount = (int)verdict.GateCount,
                GatesInPlay = (int)verdict.GatesInPlay
            };
        }

        /// <summary>An exploit to show, or null. No starts means every cell, and no gate means whichever suits.</summary>
        public static MazeExploit Exploit(string[] level, MazeRules rules = default(MazeRules),
            IEnumerable<MazeCell> starts = null, MazeCell? gate = null)
        {
            using (var call = new Call(level, rules))
            {
                UIntPtr[] indices = call.Starts(starts);
                UIntPtr lift = gate.HasValue ? (UIntPtr)call.Index(gate.Value, "the gate") : Native.AnyGate;
                var cues = new byte[call.Grid.Length];
                var info = new Native.ExploitInfo { StructSize = (UIntPtr)Marshal.SizeOf<Native.ExploitInfo>() };
                MazePlay play = call.Script((Native.Event[] events, out UIntPtr count, out UIntPtr loopStart) =>
                {
                    call.Check(Native.gridplay_maze_exploit(call.Grid, call.Rows, call.Cols, ref call.Rules, indices,
                        (UIntPtr)indices.Length, lift, IntPtr.Zero, events, (UIntPtr)events.Length, cues, ref info,
                        out call.Error));
                    count = info.EventCount;
                    loopStart = info.LoopStart;
                });
                if (info.Start == Native.NoCell) return null;
                bool hasCues = info.Gate != Native.NoCell && info.NeedsLuck == 0;
                return new MazeExploit
                {
                    Start = call.Cell(info.Start),
                    Target = call.CellOrNull(info.Target),
                    Gate = call.CellOrNull(info.Gate),
                    NeedsLuck = info.NeedsLuck != 0,
                    Play = play,
                    Cues = hasCues ? call.ByRowAndColumn(Array.ConvertAll(cues, cue => (MazeCue)cue)) : null
                };
            }
        }

        /// <summary>By row and column, the most moves that switching doors can force.</summary>
        public static int[,] Solve(string[] level, MazeRules rules = default(MazeRules))
        {
            using (var call = new Call(level, rules))
            {
                var moves = new int[call.Grid.Length];
                call.Check(Native.gridplay_maze_solve(call.Grid, call.Rows, call.Cols, ref call.Rules, IntPtr.Zero,
                    moves, out call.Error));
                return call.ByRowAndColumn(moves);
            }
        }

        /// <summary>The doors at fault, longest detour first. No starts means every cell.</summary>
        public static MazeFinding[] Audit(string[] level, MazeRules rules = default(MazeRules),
            IEnumerable<MazeCell> starts = null)
        {
            using (var call = new Call(level, rules))
            {
                UIntPtr[] indices = call.Starts(starts);
                Native.Finding[] found = call.RoomForFindings();
                UIntPtr count;
                call.Check(Native.gridplay_maze_audit(call.Grid, call.Rows, call.Cols, ref call.Rules, indices,
                    (UIntPtr)indices.Length, IntPtr.Zero, found, (UIntPtr)found.Length, out count, out call.Error));
                return found.Take((int)count).Select(call.Finding).ToArray();
            }
        }

        /// <summary>The doors at fault when enemies hunt a player who stands by one. It needs no exit.</summary>
        public static MazeFinding[] Chase(string[] level, MazeRules rules = default(MazeRules))
        {
            using (var call = new Call(level, rules))
            {
                Native.Finding[] found = call.RoomForFindings();
                UIntPtr count;
                call.Check(Native.gridplay_maze_chase(call.Grid, call.Rows, call.Cols, ref call.Rules, IntPtr.Zero,
                    found, (UIntPtr)found.Length, out count, out call.Error));
                return found.Take((int)count).Select(call.Finding).ToArray();
            }
        }

        /// <summary>The level with '.' for the doors to hold open, so that no start is Forever. No starts means every cell.</summary>
        public static string[] Fix(string[] level, MazeRules rules = default(MazeRules),
            IEnumerable<MazeCell> starts = null)
        {
            using (var call = new Call(level, rules))
            {
                UIntPtr[] indices = call.Starts(starts);
                var cells = new byte[call.Grid.Length];
                call.Check(Native.gridplay_maze_fix(call.Grid, call.Rows, call.Cols, ref call.Rules, indices,
                    (UIntPtr)indices.Length, IntPtr.Zero, cells, out call.Error));
                return call.Level(cells);
            }
        }

        /// <summary>The player's best play against an enemy on `start`. All doors start open.</summary>
        public static MazePlay Play(string[] level, MazeRules rules, MazeCell start)
        {
            using (var call = new Call(level, rules))
            {
                var index = (UIntPtr)call.Index(start, "the start");
                return call.Script((Native.Event[] events, out UIntPtr count, out UIntPtr loopStart) =>
                    call.Check(Native.gridplay_maze_play(call.Grid, call.Rows, call.Cols, ref call.Rules, index,
                        IntPtr.Zero, events, (UIntPtr)events.Length, out count, out loopStart, out call.Error)));
            }
        }

        /// <summary>The enemy's next cell after the player's best move. `setting` has each door as '.' or '#'.</summary>
        public static MazeCell BestMove(string[] level, MazeRules rules, int[,] moves, MazeCell cell, out string[] setting)
        {
            using (var call = new Call(level, rules))
            {
                var cells = new byte[call.Grid.Length];
                UIntPtr next;
                call.Check(Native.gridplay_maze_best_move(call.Grid, call.Rows, call.Cols, ref call.Rules,
                    call.Flat(moves, "moves"), (UIntPtr)call.Index(cell, "the cell"), out next, cells, out call.Error));
                setting = call.Level(cells);
                return call.Cell(next.ToUInt32());
            }
        }

        /// <summary>The steps that switching doors can force: by row and column, and for each link.</summary>
        public static MazeDirections[,] Steps(string[] level, MazeRules rules, out bool[] links)
        {
            using (var call = new Call(level, rules))
            {
                var steps = new byte[call.Grid.Length + (int)call.Rules.LinkCount];
                call.Check(Native.gridplay_maze_steps(call.Grid, call.Rows, call.Cols, ref call.Rules, IntPtr.Zero,
                    steps, out call.Error));
                links = steps.Skip(call.Grid.Length).Select(forced => forced != 0).ToArray();
                return call.ByRowAndColumn(Array.ConvertAll(steps, step => (MazeDirections)step));
            }
        }

        /// <summary>By row and column, the number of a cell's door, from 1, or 0. It needs no exit.</summary>
        public static uint[,] Gates(string[] level, MazeRules rules = default(MazeRules))
        {
            using (var call = new Call(level, rules))
            {
                var gates = new uint[call.Grid.Length];
                call.Check(Native.gridplay_maze_gates(call.Grid, call.Rows, call.Cols, ref call.Rules, IntPtr.Zero,
                    gates, out call.Error));
                return call.ByRowAndColumn(gates);
            }
        }

        delegate void ScriptWriter(Native.Event[] events, out UIntPtr count, out UIntPtr loopStart);

        /// <summary>Turns one call's arguments into the library's, and its answers back. Only flat arrays
        /// cross over, since Unity's IL2CPP cannot marshal others.</summary>
        sealed class Call : IDisposable
        {
            public readonly byte[] Grid;
            public Native.Rules Rules;
            public Native.Error Error;
            readonly int rows, cols;
            readonly List<GCHandle> pins = new List<GCHandle>();

            public Call(string[] level, MazeRules rules)
            {
                if (level.Length == 0) throw new ArgumentException("the level has no rows");
                rows = level.Length;
                cols = level[0].Length;
                int ragged = Array.FindIndex(level, row => row.Length != cols);
                if (ragged >= 0) throw new ArgumentException($"row {ragged} is not as long as row 0");
                // Encoding.ASCII would turn a stray character into '?', which is a door.
                Grid = Array.ConvertAll(string.Concat(level).ToCharArray(), cell => (byte)Math.Min((int)cell, 255));

                // All that can throw comes before the first pin, which would otherwise never be freed.
                uint stepOrder = StepOrder(rules.StepOrder);
                ushort[] costs = Flat(rules.Costs, "Costs");
                uint[] gates = Flat(rules.Gates, "Gates");
                Native.Link[] links = rules.Links?.Select(Link).ToArray();
                Rules = new Native.Rules
                {
                    StructSize = (UIntPtr)Marshal.SizeOf<Native.Rules>(),
                    StepOrder = stepOrder,
                    CutOff = rules.AllowCutOff ? 1u : 0u,
                    Costs = Pin(costs),
                    Gates = Pin(gates),
                    JoinLifts = rules.JoinLifts ? 1u : 0u,
                    Diagonals = rules.Diagonals,
                    StraightCost = rules.StraightCost,
                    DiagonalCost = rules.DiagonalCost,
                    ClosedCost = rules.ClosedCost,
                    Links = Pin(links),
                    LinkCount = (UIntPtr)(links?.Length ?? 0),
                    LinksOnly = rules.LinksOnly ? 1u : 0u,
                    Ties = rules.AnyTies ? 1u : 0u,
                    Chase = (UIntPtr)(rules.Chase ? 1u : 0u)
                };
            }

            public UIntPtr Rows => (UIntPtr)rows;
            public UIntPtr Cols => (UIntPtr)cols;

            public void Dispose() => pins.ForEach(pin => pin.Free());

            public void Check(int status)
            {
                if (status != 0) throw new GridplayException(status, Error.Message);
            }

            public uint Index(MazeCell cell, string name)
            {
                if (cell.X >= 0 && cell.X < cols && cell.Y >= 0 && cell.Y < rows) return (uint)(cell.Y * cols + cell.X);
                throw new ArgumentException($"{name} is at {cell}, off a level {cols} wide and {rows} high");
            }

            public UIntPtr[] Starts(IEnumerable<MazeCell> starts) =>
                (starts ?? Array.Empty<MazeCell>()).Select(start => (UIntPtr)Index(start, "a start")).ToArray();

            public T[] Flat<T>(T[,] values, string name)
            {
                if (values == null) return null;
                if (values.GetLength(0) != rows || values.GetLength(1) != cols)
                    throw new ArgumentException($"{name} must have {rows} rows and {cols} columns, as the level has");
                var flat = new T[values.Length];
                Buffer.BlockCopy(values, 0, flat, 0, Buffer.ByteLength(values));
                return flat;
            }

            // No door is listed twice, so room for each door cell is enough.
            public Native.Finding[] RoomForFindings() => new Native.Finding[Grid.Count(cell => cell == '?')];

            public MazeCell Cell(uint index) => new MazeCell((int)index % cols, (int)index / cols);

            public MazeCell? CellOrNull(uint index) => index == Native.NoCell ? null : (MazeCell?)Cell(index);

            public T[,] ByRowAndColumn<T>(T[] flat)
            {
                var values = new T[rows, cols];
                for (int row = 0; row < rows; row++)
                    for (int col = 0; col < cols; col++) values[row, col] = flat[row * cols + col];
                return values;
            }

            public string[] Level(byte[] cells) =>
                Enumerable.Range(0, rows).Select(row => System.Text.Encoding.ASCII.GetString(cells, row * cols, cols)).ToArray();

            // Few scripts have more events than the level has cells, so a second call is rare.
            public MazePlay Script(ScriptWriter write)
            {
                Native.Event[] events;
                UIntPtr count = (UIntPtr)Grid.Length, loopStart;
                do
                {
                    events = new Native.Event[(int)count];
                    write(events, out count, out loopStart);
                } while ((int)count > events.Length);
                return new MazePlay
                {
                    Events = events.Take((int)count).Select(each => new MazeEvent { Kind = each.Kind, Cell = Cell(each.Cell) }).ToArray(),
                    LoopStart = loopStart == Native.NoLoop ? null : (int?)(int)loopStart
                };
            }

            public MazeFinding Finding(Native.Finding native) => new MazeFinding
            {
                Gate = Cell(native.Gate),
                Start = Cell(native.Start),
                Target = CellOrNull(native.Target),
                Seals = native.Seals != 0,
                Detour = native.Detour
            };

            Native.Link Link(MazeLink link, int number) => new Native.Link
            {
                Source = Index(link.Source, $"the source of link {number}"),
                Target = Index(link.Target, $"the target of link {number}"),
                Cost = link.Cost
            };

            static uint StepOrder(MazeDirections[] order)
            {
                if (order == null) return 0;
                if (order.Length != 4) throw new ArgumentException($"StepOrder must have 4 directions, not {order.Length}");
                return BitConverter.ToUInt32(Array.ConvertAll(order, direction => (byte)direction), 0);
            }

            IntPtr Pin(Array values)
            {
                if (values == null) return IntPtr.Zero;
                GCHandle pin = GCHandle.Alloc(values, GCHandleType.Pinned);
                pins.Add(pin);
                return pin.AddrOfPinnedObject();
            }
        }

        /// <summary>The declarations of gridplay.h.</summary>
        static class Native
        {
            // On iOS and the web, Unity links the archive into the game itself.
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
            const string Library = "__Internal";
#else
            const string Library = "gridplay";
#endif
            public const uint NoCell = uint.MaxValue;
            public static readonly UIntPtr NoLoop = UIntPtr.Subtract(UIntPtr.Zero, 1), AnyGate = NoLoop;

#if NETCOREAPP
            // Godot loads a game's assembly from a stream, and then .NET does not look beside it.
            // SetDllImportResolver would do too, but an assembly has only one, which the game may need.
            static Native()
            {
                var context = System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(typeof(Native).Assembly);
                context.ResolvingUnmanagedDll += FindLibrary;
                // The handler would keep the editor from unloading the assembly.
                context.Unloading += _ => context.ResolvingUnmanagedDll -= FindLibrary;
            }

            static IntPtr FindLibrary(System.Reflection.Assembly assembly, string name)
            {
                if (name != Library) return IntPtr.Zero;
                string file = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? "gridplay.dll"
                    : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? "libgridplay.dylib" : "libgridplay.so";
                return NativeLibrary.Load(System.IO.Path.Combine(LibraryFolder ?? AppContext.BaseDirectory, file));
            }
#endif

            [StructLayout(LayoutKind.Sequential)]
            public struct Rules
            {
                public UIntPtr StructSize;
                public uint StepOrder, CutOff;
                public IntPtr Costs, Gates;
                public uint JoinLifts;
                public Diagonals Diagonals;
                public ushort StraightCost, DiagonalCost;
                public uint ClosedCost;
                public IntPtr Links;
                public UIntPtr LinkCount;
                public uint LinksOnly, Ties;
                public UIntPtr Chase;
            }

            [StructLayout(LayoutKind.Sequential)]
            public struct Verdict
            {
                public UIntPtr StructSize;
                public MazeVerdictKind Kind;
                public uint IsExploitable, Start, Target, MostSteps, GatesInPlay, GateCount, StrandedStart;
            }

            [StructLayout(LayoutKind.Sequential)]
            public struct ExploitInfo
            {
                public UIntPtr StructSize, EventCount, LoopStart;
                public uint Start, Target, Gate, NeedsLuck;
            }

            [StructLayout(LayoutKind.Sequential)]
            public struct Link
            {
                public uint Source, Target, Cost;
            }

            [StructLayout(LayoutKind.Sequential)]
            public struct Event
            {
                public MazeEventKind Kind;
                public uint Cell;
            }

            [StructLayout(LayoutKind.Sequential)]
            public struct Finding
            {
                public uint Gate, Start, Target, Seals;
                public ulong Detour;
            }

            [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)]
            public struct Error
            {
                public UIntPtr Index;
                [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 248)]
                public string Message;
            }

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_check(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                UIntPtr[] starts, UIntPtr startCount, IntPtr options, [Out] int[] moves, ref Verdict verdict,
                out Error error);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_exploit(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                UIntPtr[] starts, UIntPtr startCount, UIntPtr gate, IntPtr options, [Out] Event[] events,
                UIntPtr capacity, [Out] byte[] cues, ref ExploitInfo info, out Error error);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_solve(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                IntPtr options, [Out] int[] moves, out Error error);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_audit(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                UIntPtr[] starts, UIntPtr startCount, IntPtr options, [Out] Finding[] findings, UIntPtr capacity,
                out UIntPtr count, out Error error);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_chase(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                IntPtr options, [Out] Finding[] findings, UIntPtr capacity, out UIntPtr count, out Error error);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_fix(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                UIntPtr[] starts, UIntPtr startCount, IntPtr options, [Out] byte[] cells, out Error error);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_play(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                UIntPtr start, IntPtr options, [Out] Event[] events, UIntPtr capacity, out UIntPtr count,
                out UIntPtr loopStart, out Error error);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_best_move(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                int[] moves, UIntPtr cell, out UIntPtr nextCell, [Out] byte[] setting, out Error error);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_steps(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                IntPtr options, [Out] byte[] steps, out Error error);

            [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
            public static extern int gridplay_maze_gates(byte[] grid, UIntPtr rows, UIntPtr cols, ref Rules rules,
                IntPtr options, [Out] uint[] gates, out Error error);
        }
    }
}
