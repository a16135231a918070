// What a visitor can see and press. Every script of the tests starts with this, and gets the game's root first.
const root = document.querySelector(arguments[0]);
const args = [...arguments].slice(1);
const all = selector => [...root.querySelectorAll(selector)];
const box = element => element.getBoundingClientRect();
const visible = element => element.checkVisibility({ visibilityProperty: true }) && box(element).width > 0;
const shown = selector => all(selector).filter(visible);
const centre = element => {
  const { x, y, width, height } = box(element);
  return [x + width / 2, y + height / 2];
};
const covers = (element, [x, y]) => {
  const { left, right, top, bottom } = box(element);
  return left <= x && x <= right && top <= y && y <= bottom;
};
const controlAt = point => {
  const element = document.elementFromPoint(...point)?.closest("label, input, button");
  return element?.control ?? element;
};

// Pauses and entrances play once. The animations that deal chance repeat, and are left alone.
const passing = () =>
  document.getAnimations().filter(each => each.playState == "running" && each.effect.getTiming().iterations == 1);
const skipPauses = () => {
  for (let rest; (rest = passing()).length; ) rest.forEach(each => each.finish());
};

const find = hook => {
  const found = shown(hook);
  if (found.length != 1) throw new Error(`${found.length} of ${hook} are visible`);
  return found[0];
};
const scrollTo = element => {
  const { top, bottom } = box(element);
  if (top < 0 || bottom > document.documentElement.clientHeight) element.scrollIntoView({ block: "center" });
};
const click = hook => {
  skipPauses();
  scrollTo(find(hook));
  document.elementFromPoint(...centre(find(hook))).click();
};

const symbol = ({ dataset }) => ("king" in dataset ? { x: "k", o: "q" }[dataset.mark] : dataset.mark);
// A picture as in a game file, with ? where marks overlap or one is off its cell's centre.
const board = () => {
  const cells = all("[data-cell]").map(cell => ({ at: centre(cell), size: box(cell).width, text: "." }));
  let strays = "";
  for (const mark of shown("[data-mark]")) {
    const [x, y] = centre(mark);
    const cell = cells.find(({ at, size }) => Math.hypot(at[0] - x, at[1] - y) < size / 10);
    if (cell) cell.text = cell.text == "." ? symbol(mark) : "?";
    else strays += "?";
  }
  return cells.map(({ at, text }, n) => (n && at[1] > cells[n - 1].at[1] + 1 ? "/" : "") + text).join("") + strays;
};
const sight = () => {
  skipPauses();
  const cells = all("[data-cell]");
  scrollTo(cells[0].parentNode);
  return {
    board: board(),
    status: shown("[data-status]").map(each => each.dataset.status),
    controls: shown("[data-control]").map(each => each.dataset.control).sort(),
    offered: cells.filter(cell => controlAt(centre(cell))).map(cell => cell.dataset.cell),
  };
};

const focused = () => {
  const element = document.activeElement;
  return element && element != document.body && element.checkVisibility({ visibilityProperty: true }) ? element : null;
};
const place = element => [...document.querySelectorAll("input, button, summary, [tabindex]")].indexOf(element);

// The key that leads toward a hook, and where the focus is. Once the focus is lost, Tab goes on from `last`.
const nextKey = (hook, last) => {
  const element = find(hook);
  scrollTo(element);
  const [target, focus] = [controlAt(centre(element)), focused()];
  if (!target) throw new Error(`no control lies at ${hook}`);
  const here = focus ? place(focus) : last;
  // Under chance, any of a button's stacked inputs will do.
  const stacked = focus && element.dataset.control && [focus, ...(focus.labels ?? [])].some(each => element.contains(each));
  if (focus == target || stacked) return ["space", here];
  if (focus?.type == "radio" && focus.name == target.name) return [place(target) > here ? "down" : "up", here];
  return [place(target) >= here ? "tab" : "back", here];
};
