// An extension that uses Check Doors in a running Tiled, as STEPS says, and writes down what happened.
// test_extension.py puts STEPS and RECORD before this text.
/* global Qt, RECORD, STEPS, TextFile, tiled:writable */

(function () {
  const real = tiled;
  const record = { alerts: [], questions: [], issues: [], clicks: [] };
  const callbacks = [];
  let centre = null;

  const noting = (kind) => (text, callback) => {
    record.issues.push([kind, text]);
    callbacks.push(callback);
    real[kind](text, callback);
  };
  // A dialog would wait for a person, and no script can read the Issues view, or where a view has scrolled to.
  const watched = {
    alert: (text) => record.alerts.push(text),
    confirm: (text) => record.questions.push(text) && STEPS.agree,
    warn: noting("warn"),
    error: noting("error"),
    mapEditor: { currentMapView: { centerOn } },
  };
  tiled = new Proxy({}, { get: (_, name) => watched[name] || real[name] });

  function centerOn(x, y) {
    real.mapEditor.currentMapView.centerOn(x, y);
    centre = [x, y];
  }

  function selection(map) {
    const cells = [];
    for (const { x, y, width, height } of map.selectedArea.get().rects)
      for (let row = y; row < y + height; row++) for (let col = x; col < x + width; col++) cells.push([col, row]);
    return cells;
  }

  function use(map) {
    if (STEPS.remove) map.removeLayer(map.layers.find((layer) => layer.name === STEPS.remove));
    const contents = () => real.mapFormat("tmx").write(map, RECORD + ".tmx") || read(RECORD + ".tmx");
    const before = contents();
    real.trigger("CheckDoors");
    record.selected = selection(map);
    for (const click of callbacks) {
      click();
      record.clicks.push({ selected: selection(map), centre });
    }
    record.unchanged = contents() === before;
  }

  function read(path) {
    const file = new TextFile(path);
    const text = file.readAll();
    file.close();
    return text;
  }

  let started = false;
  real.activeAssetChanged.connect((map) => {
    if (started || !map) return;
    started = true;
    Qt.callLater(() => {
      try {
        use(map);
      } catch (error) {
        record.thrown = String(error);
      }
      const file = new TextFile(RECORD, TextFile.WriteOnly);
      file.write(JSON.stringify(record));
      file.commit();
    });
  });
})();
