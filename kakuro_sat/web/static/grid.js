// Editing a sheet: the json format's grid, with the setter's fill and the player's digits beside it.
// Rows and columns count from 0 here. Whether anything keeps the rules is for the server to say.

export const SIDES = { across: [0, 1], down: [1, 0] };
export const nameOf = (r, c) => `r${r + 1}c${c + 1}`;
export const placeOf = (name) => name.match(/\d+/g).map((number) => number - 1);
export const isWhite = (sheet, r, c) => typeof sheet.grid[r]?.[c] === "number";
export const mapCells = (sheet, make) => sheet.grid.map((row, r) => row.map((_, c) => make(r, c)));

export function sheetOf({ grid, digits = 9, title = "", author = "", fill = null }) {
  const sheet = { grid, digits, title, author };
  sheet.fill = mapCells(sheet, (r, c) => fill?.[r][c] ?? 0);
  clearPlay(sheet);
  return sheet;
}

export function clearPlay(sheet) {
  sheet.entries = mapCells(sheet, () => 0);
  sheet.pencil = mapCells(sheet, () => 0); // bit d is digit d
}

export function emptySheet(rows, cols, digits) {
  const sheet = sheetOf({ grid: [[{}]], digits });
  resize(sheet, rows, cols);
  return sheet;
}

// The digits of a layer as the server takes them: null for a black cell, and givens written in.
export const rowsOf = (sheet, layer) =>
  mapCells(sheet, (r, c) => (isWhite(sheet, r, c) ? sheet.grid[r][c] || layer[r][c] : null));

export function puzzleOf(sheet) {
  const { grid, digits, title, author } = sheet;
  const fill = rowsOf(sheet, sheet.fill);
  const hasFill = sheet.fill.flat().some(Boolean) && !fill.flat().includes(0);
  return { format: "kakuro-sat", version: 1, grid, digits, title, author, ...(hasFill && { fill }) };
}

// The run through a white cell, or the one that a black cell's side governs.
export function runAt(sheet, r, c, side) {
  const [down, right] = SIDES[side];
  while (isWhite(sheet, r, c)) [r, c] = [r - down, c - right];
  const run = { side, at: [r, c], holder: sheet.grid[r]?.[c], cells: [] };
  for (let n = 1; isWhite(sheet, r + n * down, c + n * right); n++) run.cells.push([r + n * down, c + n * right]);
  return run;
}

export const sidesOf = (sheet, r, c) =>
  Object.keys(SIDES).filter((side) => isWhite(sheet, r + SIDES[side][0], c + SIDES[side][1]));

export function setClue(holder, side, sum) {
  if (sum) holder[side] = sum;
  else delete holder[side];
}

// A run that the fill covers gets its sum. Any other keeps the one it has, unless that is `stale`.
export function sumsFromFill(sheet, r, c, stale = true) {
  for (const side of Object.keys(SIDES)) {
    const { holder, cells } = runAt(sheet, r, c, side);
    const digits = cells.map(([row, col]) => sheet.grid[row][col] || sheet.fill[row][col]);
    if (holder && (stale || !digits.includes(0))) setClue(holder, side, digits.includes(0) ? 0 : digits.reduce((a, b) => a + b, 0));
  }
}

// After the layout changes: drop clues that govern nothing, and keep a fill's sums true.
function tidy(sheet) {
  mapCells(sheet, (r, c) => {
    if (isWhite(sheet, r, c)) return sheet.fill[r][c] && sumsFromFill(sheet, r, c);
    for (const side of Object.keys(SIDES)) {
      if (!sidesOf(sheet, r, c).includes(side)) delete sheet.grid[r][c][side];
    }
  });
}

export function toggleBlock(sheet, r, c, mirrored) {
  const [rows, cols] = [sheet.grid.length, sheet.grid[0].length];
  const black = isWhite(sheet, r, c);
  const twin = mirrored && r && c ? [[rows - r, cols - c]] : [];
  for (const [row, col] of [[r, c], ...twin]) {
    if (isWhite(sheet, row, col) !== black) continue;
    sheet.grid[row][col] = black ? {} : 0;
    sheet.fill[row][col] = sheet.entries[row][col] = sheet.pencil[row][col] = 0;
  }
  tidy(sheet);
}

// `rows` and `cols` are those of the playing area, without the clue edge.
export function resize(sheet, rows, cols) {
  const resized = (old, make) =>
    Array.from({ length: rows + 1 }, (_, r) =>
      Array.from({ length: cols + 1 }, (_, c) => old[r]?.[c] ?? make(r, c)));
  sheet.grid = resized(sheet.grid, (r, c) => (r && c ? 0 : {}));
  for (const layer of ["fill", "entries", "pencil"]) sheet[layer] = resized(sheet[layer], () => 0);
  tidy(sheet);
}

export function setDigits(sheet, digits) {
  sheet.digits = digits;
  mapCells(sheet, (r, c) => {
    for (const layer of [sheet.grid, sheet.fill, sheet.entries]) if (layer[r][c] > digits) layer[r][c] = 0;
    sheet.pencil[r][c] &= (2 << digits) - 1;
  });
}

// Changes as `diagnose` and `repair` list them.
export function applyChanges(sheet, changes) {
  for (const { cell, kind, to } of changes) {
    const [r, c] = placeOf(cell);
    if (kind === "given") sheet.grid[r][c] = to;
    else setClue(sheet.grid[r][c], kind, to);
  }
}
