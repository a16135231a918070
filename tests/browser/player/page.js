// What a visitor can see and press. Every script of the tests starts with this, and gets the game's root first.
const root = document.querySelector(arguments[0]);
const args = [...arguments].slice(1);
const all = selector => [...root.querySelectorAll(selector)];
const box = element => element.getBoundingClientRect();
const visible = element => element.checkVisibility({ visibilityProperty: true }) && box(element).width > 0;
// Most of a log is not displayed, and to ask each of its elements would take longer than the move.
const isDisplayed = element => element.checkVisibility() || getComputedStyle(element).display == "contents";
const shown = (selector, parent = root, found = []) => {
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (child.matches(selector) && visible(child)) found.push(child);
    if (child.firstElementChild && isDisplayed(child)) shown(selector, child, found);
  }
  return found;
};
const centre = element => {
  const { x, y, width, height } = box(element);
  return [x + width / 2, y + height / 2];
};
const covers = (element, [x, y]) => {
  const { left, right, top, bottom } = box(element);
  return left <= x && x <= right && top <= y && y <= bottom;
};
const controlAt = point => {
  const element = document.elementFromPoint(...point)?.closest("label, input, button, summary");
  return element?.control ?? element;
};

// Pauses and entrances play once. The animations that deal chance repeat, and are left alone.
const passing = () =>
  document.getAnimations().filter(each => each.playState == "running" && each.effect.getTiming().iterations == 1);
// A browser must draw one tree before the next has grown. No visitor can hurry that, and so neither does a test.
const awaitsAFrame = each => each.pending && each.effect.target.matches(".ticks");
// Says whether the page has come to rest.
const skipPauses = () => {
  for (let rest; (rest = passing().filter(each => !awaitsAFrame(each))).length; ) rest.forEach(each => each.finish());
  return !passing().length;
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

// A named piece is known by its drawing.
const numbers = shape => `${shape.match(/[\d.]+/g)}`;
let letters;
const letterOf = mark => {
  // In a record it never changes, and so is a class.
  if (mark.matches(".moves *, .diagram *")) return mark.className.match(/\bto-(\w)/)?.[1];
  const outline = letter => getComputedStyle(mark).getPropertyValue(`--outline-${letter}`);
  letters ??= new Map([..."abcdefghijklmnopqrstuvwxyz"].filter(outline).map(each => [numbers(outline(each)), each]));
  return letters.size ? letters.get(numbers(getComputedStyle(mark, "::before").clipPath)) ?? "?" : null;
};
const symbol = mark => {
  const [side, letter] = [mark.dataset.mark, letterOf(mark)];
  if (side == "shared") return "1";
  if (letter) return side == "x" ? letter.toUpperCase() : letter;
  return "king" in mark.dataset ? { x: "k", o: "q" }[side] : side;
};
// A picture as in a game file, with ? where marks overlap or one is off its cell's centre.
const board = (marks = shown("[data-mark]")) => {
  const cells = all("[data-cell]").map(cell => ({ at: centre(cell), size: box(cell).width, text: "." }));
  for (const pit of root.querySelector(".bowl") ? shown(".pit") : []) {
    const seeds = +getComputedStyle(pit).getPropertyValue("--seeds");
    cells.find(cell => covers(pit, cell.at)).text = seeds > 9 ? `(${seeds})` : `${seeds || "."}`;
  }
  let strays = "";
  for (const mark of marks) {
    const [x, y] = centre(mark);
    const cell = cells.find(({ at, size }) => Math.hypot(at[0] - x, at[1] - y) < size / 10);
    if (cell) cell.text = cell.text == "." ? symbol(mark) : "?";
    else strays += "?";
  }
  return cells.map(({ at, text }, n) => (n && Math.abs(at[1] - cells[n - 1].at[1]) > 1 ? "/" : "") + text).join("") + strays;
};
const sight = () => {
  skipPauses();
  const cells = all("[data-cell]");
  scrollTo(cells[0].parentNode);
  const hooks = shown("[data-mark], [data-status], [data-control]");
  const values = name => hooks.map(each => each.dataset[name]).filter(Boolean);
  // Start and the computer's button can cover the board.
  const isOffered = point =>
    controlAt(point) && !document.elementFromPoint(...point).closest("[data-control=start], [data-control=computer]");
  return {
    board: board(hooks.filter(each => each.dataset.mark)),
    status: values("status"),
    controls: values("control").sort(),
    offered: cells.filter(cell => isOffered(centre(cell))).map(cell => cell.dataset.cell),
  };
};

// Whether a click on this cell would put its piece down.
const isLifted = hook => (skipPauses(), !!controlAt(centre(find(hook)))?.closest(".down"));

// Makes one click after another, and lists the sights. It stops at the first that is plainly not the one expected.
const clickThrough = clicks => {
  const sights = [];
  for (const { hook, choice, lifts, board, status, controls, offers } of clicks) {
    if (!(lifts && isLifted(hook))) click(hook);
    if (choice) click(choice);
    const seen = sights[sights.push(sight()) - 1];
    if (`${[seen.board, seen.status, seen.controls, seen.offered.length > 0]}` != `${[board, status, controls, offers]}`) break;
  }
  return sights;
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
  const [onTop, focus] = [controlAt(centre(element)), focused()];
  const target = onTop?.closest(".down") ? onTop.closest(".lift").querySelector(":checked") : onTop;
  if (!target) return null;
  const here = focus ? place(focus) : last;
  // Under chance, any of a button's stacked inputs will do.
  const stacked = focus && element.dataset.control && [focus, ...(focus.labels ?? [])].some(each => element.contains(each));
  if (focus == target || stacked) return ["space", here];
  if (focus?.type == "radio" && focus.name == target.name) return [place(target) > here ? "down" : "up", here];
  return [place(target) >= here ? "tab" : "back", here];
};
