#!/usr/bin/env luajit
-- Checks a level for the door exploit, with LuaJIT's FFI.
local usage = [[
Usage: luajit doors.lua [--step-order up,down,left,right] LEVEL
LEVEL has a line for each row: '.' floor, '#' wall, '?' door, 'E' exit.
The enemy takes any shortest route, unless --step-order says which steps it prefers.
Exits with 0 if the level is safe, 1 if it has an exploit or no route, and 2 on an error.
]]
local SAFE, UNSAFE, ERROR = 0, 1, 2
local ffi = require("ffi")
local root = (arg[0]:match("^(.*)[/\\]") or ".") .. "/../../"

local function fail(...)
  error(string.format(...), 0)
end

local function read(path)
  local file, cause = io.open(path, "rb")
  if not file then fail("%s", cause) end
  local text = file:read("*a") or fail("cannot read %s", path)
  file:close()
  return text
end

-- The FFI has no preprocessor, so whole numbers become an enum and the other directives go.
local function load_gridplay()
  local header = read(os.getenv("GRIDPLAY_HEADER") or root .. "include/gridplay.h")
  header = header:gsub("#ifdef __cplusplus.-#endif", "")
  header = header:gsub("\n#define (%S+) %(?(%-?%d+)%)?%f[\r\n]", function(name, value)
    return tonumber(value) < 2 ^ 31 and ("\nenum { %s = %s };"):format(name, value) or ""
  end)
  ffi.cdef((header:gsub("\n#[^\n]*", ""):gsub("GRIDPLAY_API", "")))

  local name = ({ Windows = "gridplay.dll", OSX = "libgridplay.dylib" })[ffi.os] or "libgridplay.so"
  local loaded, library = pcall(ffi.load, os.getenv("GRIDPLAY_LIBRARY") or root .. "target/release/" .. name)
  if not loaded then fail("%s; run make, or set GRIDPLAY_LIBRARY", library) end
  return library
end

-- A spreadsheet's row with a comma between its cells, whatever it was saved with.
local function with_commas(line)
  return (line:gsub(line:find("[,;]") and ";" or "\t", ","):gsub('[%s"]', ""))
end

local function read_level(path)
  local rows, number, margin = {}, 0, nil
  for line in read(path):gsub("^\239\187\191", ""):gsub("\r\n?", "\n"):gmatch("([^\n]*)\n?") do
    number = number + 1
    local empty_columns, cells = with_commas(line):match("^(,*)(.*[^,])")
    margin = margin or empty_columns
    if cells and (empty_columns ~= margin or cells:find(",,")) then
      fail("line %d: a cell is blank here or above; write floor as '.'", number)
    end
    line = line:gsub('[,;"]', " ")
    local row = line:gsub("%s", ""):gsub("e", "E")
    local bad = row:find("[^.#?E]")
    if bad then fail("line %d: cell %d is none of . # ? E", number, bad) end
    if line:find("%S%s+%S") and line:find("%S%S") then
      fail("line %d: only some cells have a gap between them; write floor as '.', and a row to a line", number)
    end
    if #row > 0 then rows[#rows + 1] = row end
    if #row > 0 and #row ~= #rows[1] then
      fail("line %d: expected %d cells but found %d", number, #rows[1], #row)
    end
  end
  if #rows == 0 then fail("%s is empty", path) end
  return rows
end

local function make_rules(gridplay, step_order)
  local rules = ffi.new("gridplay_maze_rules")
  rules.struct_size = ffi.sizeof(rules)
  if not step_order then
    -- With any ties, "Safe" holds whichever shortest route the game's pathfinder takes.
    rules.ties = gridplay.GRIDPLAY_TIES_ANY
    return rules
  end
  local unused = {
    up = gridplay.GRIDPLAY_UP, down = gridplay.GRIDPLAY_DOWN,
    left = gridplay.GRIDPLAY_LEFT, right = gridplay.GRIDPLAY_RIGHT,
  }
  local names = { step_order:lower():match("^(%a+), *(%a+), *(%a+), *(%a+)$") }
  for place = 1, 4 do
    rules.step_order[place - 1] = unused[names[place]] or fail("--step-order needs up, down, left and right once each")
    unused[names[place]] = nil
  end
  return rules
end

local function print_level(gridplay, grid, cols, moves)
  local function count(pattern) return select(2, grid:gsub(pattern, "")) end
  print(("Level: %d x %d; doors: %d, each one cell; exits: %d"):format(#grid / cols, cols, count("%?"), count("E")))
  local map = grid:gsub("()%.", function(place) return moves[place - 1] == gridplay.GRIDPLAY_FOREVER and "!" end)
  for first = 1, #grid, cols do print(map:sub(first, first + cols - 1)) end
end

local function print_verdict(gridplay, verdict, moves, cells)
  local function count(value)
    local found = 0
    for cell = 0, cells - 1 do found = found + (moves[cell] == value and 1 or 0) end
    return found
  end
  local endless, stranded = count(gridplay.GRIDPLAY_FOREVER), count(gridplay.GRIDPLAY_NO_ROUTE)
  if stranded > 0 then print(("Cells with no route to an exit: %d"):format(stranded)) end
  if verdict.kind == gridplay.GRIDPLAY_VERDICT_SAFE then
    print("Safe: no switching of doors keeps an enemy walking for ever.")
  elseif verdict.kind == gridplay.GRIDPLAY_VERDICT_EXPLOITABLE then
    print(("Exploit: from %d cells (!), switching doors keeps an enemy walking for ever."):format(endless))
  else
    print(("No route: no %s has a route to an exit."):format(verdict.gate_count > 0 and "door" or "cell"))
  end
end

local function check_level(path, step_order)
  local gridplay, rows = load_gridplay(), read_level(path)
  local grid, cols, rules = table.concat(rows), #rows[1], make_rules(gridplay, step_order)
  local moves, problem = ffi.new("int32_t[?]", #grid), ffi.new("gridplay_error")
  local verdict = ffi.new("gridplay_maze_verdict")
  verdict.struct_size = ffi.sizeof(verdict)
  local status = gridplay.gridplay_maze_check(grid, #rows, cols, rules, nil, 0, nil, moves, verdict, problem)
  if status ~= gridplay.GRIDPLAY_OK then fail("%s", ffi.string(problem.message)) end

  print_level(gridplay, grid, cols, moves)
  print_verdict(gridplay, verdict, moves, #grid)
  return verdict.kind == gridplay.GRIDPLAY_VERDICT_SAFE and SAFE or UNSAFE
end

local step_order
for place = 1, #arg - 1 do
  if arg[place] == "--step-order" then
    table.remove(arg, place)
    step_order = table.remove(arg, place)
    break
  end
end
if #arg ~= 1 or arg[1] == "--help" then
  (arg[1] == "--help" and io.stdout or io.stderr):write(usage)
  os.exit(arg[1] == "--help" and 0 or ERROR)
end
-- LuaJIT would exit with 1 on an error that nothing caught, as if it had found an exploit.
local finished, result = pcall(check_level, arg[1], step_order)
if not finished then io.stderr:write("error: ", (result:gsub("%c", "?")), "\n") end
os.exit(finished and result or ERROR)
