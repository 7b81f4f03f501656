// Plays a puzzle to its end as a person would who does just what each hint says. It reads only the
// card and the cells' labels, and acts only by keys. Gives each step, with the board that it met.
async () => {
  const board = document.querySelector("#board");
  const cells = [...board.querySelectorAll("[role=gridcell]")];
  const textOf = (selector) => document.querySelector(selector)?.textContent ?? "";
  const press = (key) => board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const isWon = () => textOf("#win").includes("Solved");

  function type(name, digits, pencil) {
    document.getElementById(name).click();
    if (document.querySelector("[data-key=p]").ariaPressed !== String(pencil)) press("p");
    for (const digit of digits) press(digit);
  }

  const log = [];
  while (!isWon()) {
    press("h");
    while (textOf("#hint").includes("Thinking")) await new Promise((go) => setTimeout(go));
    for (let stage = 0; !textOf("#hint .step"); stage++) {
      if (stage > 50) throw new Error(`No step comes of: ${textOf("#hint")}`);
      press("h");
    }
    const text = textOf("#hint .step");
    const labels = Object.fromEntries(cells.map((cell) => [cell.id, cell.ariaLabel]));
    if (text === log.at(-1)?.text) throw new Error(`The same hint came again: ${text}`);
    log.push({ text, labels });

    for (const outcome of text.split("So ").at(-1).split("; ")) {
      const [, name, digit] = outcome.match(/^(r\d+c\d+) is (\d)\.?$/) ?? [];
      if (name) type(name, digit, false);
    }
    for (const cell of cells) {
      const chores = cell.ariaLabel.match(/hint: .*/)?.[0].match(/\d/g);
      if (chores) type(cell.id, chores, true);
    }
    if (!isWon() && !textOf("#hint h3").includes("Done")) throw new Error(`Not done: ${text}`);
  }
  return log;
};
