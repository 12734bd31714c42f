#!/usr/bin/env luajit
-- Checks a level for the door exploit, with LuaJIT's FFI.
local usage = [[
Usage: luajit doors.lua LEVEL
LEVEL has a line for each row: '.' floor, '#' wall, '?' door, 'E' exit.
Exits with 0 if it is safe, 1 if switching doors can keep an enemy walking for ever, 2 on an error.
]]
local ffi = require("ffi")
local root = (arg[0]:match("^(.*)/") or ".") .. "/../../"

local function fail(...)
  io.stderr:write("error: ", string.format(...), "\n")
  os.exit(2)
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
  ffi.cdef((header:gsub("\n#[^\n]*", "")))
  return ffi.load(os.getenv("GRIDPLAY_LIBRARY") or root .. "target/release/libgridplay.so")
end

local function read_level(path)
  local rows, number = {}, 0
  for line in read(path):gsub("^\239\187\191", ""):gsub("\r\n?", "\n"):gmatch("([^\n]*)\n?") do
    local row = line:gsub("%s", "")
    local bad = row:find("[^.#?E]")
    number = number + 1
    if bad then fail("line %d: cell %d is none of . # ? E", number, bad) end
    if #row > 0 then rows[#rows + 1] = row end
    if #row > 0 and #row ~= #rows[1] then
      fail("line %d: expected %d cells but found %d", number, #rows[1], #row)
    end
  end
  return rows
end

if #arg ~= 1 or arg[1] == "--help" then
  (arg[1] == "--help" and io.stdout or io.stderr):write(usage)
  os.exit(arg[1] == "--help" and 0 or 2)
end
local gridplay = load_gridplay()
local rows = read_level(arg[1])
local grid, cols = table.concat(rows), #(rows[1] or "")
local moves, problem = ffi.new("int32_t[?]", #grid), ffi.new("gridplay_error")
if gridplay.gridplay_maze_solve(grid, #rows, cols, nil, nil, moves, problem) ~= gridplay.GRIDPLAY_OK then
  fail("%s", ffi.string(problem.message))
end

local endless = 0
for row, text in ipairs(rows) do
  print((text:gsub("()(.)", function(col, cell)
    if moves[(row - 1) * cols + col - 1] ~= gridplay.GRIDPLAY_FOREVER then return cell end
    endless = endless + 1
    return cell == "." and "!" or cell
  end)))
end
if endless == 0 then
  print("Safe: no switching of doors keeps an enemy walking for ever.")
else
  print(("Exploit: from %d cells (!), switching doors keeps an enemy walking for ever."):format(endless))
  os.exit(1)
end
