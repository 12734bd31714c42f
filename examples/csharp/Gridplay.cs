// The maze's solve and fix through P/Invoke. This file drops into a Unity or Godot project as it is.
using System;
using System.Runtime.InteropServices;

namespace Gridplay
{
    public enum Diagonals : uint { Never, BothClear, EitherClear, Always }

    /// <summary>How the game's enemies move. gridplay.h explains each field.</summary>
    public struct MazeRules
    {
        public bool AllowCutOff, JoinLifts;
        public Diagonals Diagonals;
        public ushort StraightCost, DiagonalCost;
        public uint ClosedCost;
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

        /// <summary>By row and column, the most moves that switching doors can force.</summary>
        public static int[,] Solve(string[] level, MazeRules rules = default(MazeRules))
        {
            byte[] grid = Flatten(level);
            var native = new NativeRules(rules);
            var moves = new int[level.Length, level[0].Length];
            NativeError error;
            Check(gridplay_maze_solve(grid, (UIntPtr)level.Length, (UIntPtr)level[0].Length,
                ref native, IntPtr.Zero, moves, out error), error);
            return moves;
        }

        /// <summary>The level with '.' for the doors to hold open, so that no cell is Forever.</summary>
        public static string[] Fix(string[] level, MazeRules rules = default(MazeRules))
        {
            byte[] grid = Flatten(level), cells = new byte[grid.Length];
            var native = new NativeRules(rules);
            int cols = level[0].Length;
            NativeError error;
            Check(gridplay_maze_fix(grid, (UIntPtr)level.Length, (UIntPtr)cols, ref native,
                IntPtr.Zero, UIntPtr.Zero, IntPtr.Zero, cells, out error), error);
            var rows = new string[level.Length];
            for (int row = 0; row < rows.Length; row++)
                rows[row] = System.Text.Encoding.ASCII.GetString(cells, row * cols, cols);
            return rows;
        }

        static byte[] Flatten(string[] level)
        {
            if (level.Length == 0) throw new ArgumentException("the level has no rows");
            int ragged = Array.FindIndex(level, row => row.Length != level[0].Length);
            if (ragged >= 0) throw new ArgumentException($"row {ragged} is not as long as row 0");
            // Encoding.ASCII would turn a stray character into '?', which is a door.
            return Array.ConvertAll(string.Concat(level).ToCharArray(), cell => (byte)Math.Min((int)cell, 255));
        }

        static void Check(int status, NativeError error)
        {
            if (status != 0) throw new GridplayException(status, error.Message);
        }

        [StructLayout(LayoutKind.Sequential)]
        struct NativeRules
        {
            public UIntPtr StructSize;
            public uint StepOrder, CutOff;
            public IntPtr Costs, Gates;
            public uint JoinLifts;
            public Diagonals Diagonals;
            public ushort StraightCost, DiagonalCost;
            public uint ClosedCost;

            public NativeRules(MazeRules rules) : this()
            {
                StructSize = (UIntPtr)Marshal.SizeOf<NativeRules>();
                CutOff = rules.AllowCutOff ? 1u : 0u;
                JoinLifts = rules.JoinLifts ? 1u : 0u;
                Diagonals = rules.Diagonals;
                StraightCost = rules.StraightCost;
                DiagonalCost = rules.DiagonalCost;
                ClosedCost = rules.ClosedCost;
            }
        }

        [StructLayout(LayoutKind.Sequential, CharSet = CharSet.Ansi)]
        struct NativeError
        {
            public UIntPtr Index;
            [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 248)]
            public string Message;
        }

        // On iOS, Unity links the archive into the game itself.
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "gridplay";
#endif

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern int gridplay_maze_solve(byte[] grid, UIntPtr rows, UIntPtr cols,
            ref NativeRules rules, IntPtr options, [Out] int[,] moves, out NativeError error);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern int gridplay_maze_fix(byte[] grid, UIntPtr rows, UIntPtr cols,
            ref NativeRules rules, IntPtr starts, UIntPtr startCount, IntPtr options,
            [Out] byte[] cells, out NativeError error);
    }
}
