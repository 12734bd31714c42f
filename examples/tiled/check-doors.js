// Adds Map > Check Doors to Tiled 1.8 or later. Copy this file into Tiled's extensions folder.
/* global Process, Qt, tiled */

// Extensions share their global names, so all of ours are inside this function.
(function () {
  // Give the whole path here if Tiled does not find the command.
  const COMMAND = "gridplay";
  const TITLE = "Check Doors";
  const PATIENCE_MS = 10000;
  const HOW_TO_INSTALL =
    "Tiled could not start the gridplay command.\n\n" +
    "To install it, run \"pip install\" on gridplay's wheel, or \"pip install ./examples/python\" in its source. " +
    "If it is installed, put its whole path in COMMAND, at the top of check-doors.js.";

  /** The command reads the file, and finds gridplay.toml by the file's place. */
  function isSaved(map) {
    const matchesFile = () => map.fileName !== "" && !map.modified;
    if (!matchesFile() && tiled.confirm("The check reads the map's file. Save the map now?", TITLE))
      tiled.trigger("Save");
    return matchesFile();
  }

  /** What the command printed, or null if it could not start or the user gave up. */
  function runCommand(file) {
    const process = new Process();
    try {
      if (!process.start(COMMAND, ["level", file, "--json", "--no-fix"])) {
        tiled.alert(HOW_TO_INSTALL, TITLE);
        return null;
      }
      if (!process.waitForFinished(PATIENCE_MS)) {
        if (!tiled.confirm("The check is still running. Wait for it?", TITLE)) return null;
        process.waitForFinished(-1);
      }
      return { json: process.readStdOut(), errors: process.readStdErr() };
    } finally {
      process.close();
    }
  }

  /** Each run is [x, y] for one cell, or [x, y, length] for several along a row. */
  function select(map, runs) {
    const region = map.selectedArea.get();
    region.subtract(region.boundingRect);
    runs.forEach(([x, y, length]) => region.add(Qt.rect(x, y, length || 1, 1)));
    map.selectedArea.set(region);
  }

  /** What a click on an issue does. It opens the map again, since that may have been closed. */
  function goTo(file, runs) {
    return () => {
      const map = tiled.open(file);
      if (!map || runs.length === 0) return;
      select(map, runs);
      const centre = map.tileToScreen(runs[0][0] + 0.5, runs[0][1] + 0.5);
      tiled.mapEditor.currentMapView.centerOn(centre.x, centre.y);
    };
  }

  function describe(finding) {
    const door = `The door ${finding.name ? `"${finding.name}" ` : ""}at ${finding.door[0]}`;
    const harm = finding.seals
      ? "can seal an enemy in"
      : `can keep an enemy who starts at ${finding.start} walking for ever`;
    return door + " " + harm + (finding.target ? `, with the player at ${finding.target}.` : ".");
  }

  function verdict(level) {
    if (level.verdict === "no route")
      return `No route: an enemy cannot reach ${level.rules.chase ? "a door" : "an exit"}, even with every door open.`;
    const player = level.rules.chase ? "a player who stands still" : "a player";
    const enemy = level.spawns.length > 0 && !level.rules.chase ? "an enemy that starts at a spawn" : "an enemy";
    return level.verdict === "safe"
      ? `Safe: ${player} cannot keep ${enemy} walking for ever.`
      : `Exploitable: ${player} can keep ${enemy} walking for ever.`;
  }

  /** Adds a level's lines to the Issues view, and gives its part of the message. */
  function report(file, level, fileLabel) {
    const label = fileLabel + (level.route ? `${level.route.join(" to ")}: ` : "");
    const endless = level.endless || [];
    const atFault = (level.findings || []).filter((finding) => !finding.accepted);
    level.warnings.forEach((warning) => tiled.warn(label + warning, goTo(file, [])));
    atFault.forEach((finding) => tiled.warn(label + describe(finding), goTo(file, finding.door)));
    level.no_route_spawns.forEach((spawn) =>
      tiled.warn(`${label}The spawn at ${spawn} has no route to an exit.`, goTo(file, [spawn])));

    const lines = [verdict(level), `Doors found: ${level.door_count}.`];
    if (level.accepted.length > 0) lines.push(`Accepted doors, which count as held open: ${level.accepted.length}.`);
    if (endless.length > 0) lines.push(`Cells from which an enemy can be kept walking, now selected: ${level.endless_cells}.`);
    if (atFault.length > 0) lines.push(`Doors at fault, listed in the Issues view: ${atFault.length}.`);
    else if (level.verdict === "exploitable" && level.findings)
      lines.push("No door does it alone. Run \"gridplay level\" on the file to see which doors to hold open.");
    if (level.warnings.length > 0) lines.push("The Issues view has a warning about the check.");
    return lines.join("\n");
  }

  /** A map with routes has a level for each leg. A leg goes by its number, since an alert takes names for HTML. */
  function show(map, levels, label) {
    select(map, levels.reduce((runs, level) => runs.concat(level.endless || []), []));
    const parts = levels.map((level, index) =>
      (level.route ? `Leg ${index + 1} of ${levels.length}. ` : "") + report(map.fileName, level, label));
    tiled.alert(parts.join("\n\n"), TITLE);
  }

  function checkDoors() {
    const map = tiled.activeAsset;
    if (!map || !map.isTileMap) return tiled.alert("Open a map first.", TITLE);
    const printed = isSaved(map) && runCommand(map.fileName);
    if (!printed) return;
    // A script cannot clear the Issues view, so the time tells this check's lines from older ones.
    const label = `${Qt.formatTime(new Date(), "hh:mm:ss")} ${map.fileName.split("/").pop()}: `;
    if (printed.json !== "") return show(map, printed.json.trim().split("\n").map((line) => JSON.parse(line)), label);
    // The reason may quote the map, and an alert would take that text for HTML.
    tiled.error(label + printed.errors.trim().split("\n").pop(), goTo(map.fileName, []));
    tiled.alert("The map could not be checked. The Issues view says why. Flags that it names go in gridplay.toml.", TITLE);
  }

  tiled.registerAction("CheckDoors", checkDoors).text = TITLE;
  tiled.extendMenu("Map", [{ action: "CheckDoors", before: "MapProperties" }]);
})();
