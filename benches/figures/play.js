// Plays one seeded game by the page's hooks, and times each click through the end of the frame that shows it.
// The body of an async function, run by the benchmark in the browser.
let [seed, mostTurns] = arguments;
const startSeed = seed % 23;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const shown = (selector) => [...document.querySelectorAll(selector)].find((each) => each.checkVisibility({ visibilityProperty: true }));
const centre = (element) => {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
};
const controlAt = (point) => document.elementFromPoint(...point)?.closest("input, label, button");
const timed = (action) =>
  new Promise((done) =>
    requestAnimationFrame(() => {
      const [start, channel] = [performance.now(), new MessageChannel()];
      action();
      channel.port1.onmessage = () => done(performance.now() - start);
      channel.port2.postMessage(0);
    }),
  );
const passing = () =>
  document.getAnimations().filter((each) => each.playState === "running" && each.effect.getComputedTiming().endTime < 5000);
// The end of one pause can start another.
const skipPauses = async () => {
  do await timed(() => passing().forEach((each) => each.finish()));
  while (passing().length);
};
const press = async (selector) => {
  const control = shown(selector);
  const time = control && (await timed(() => controlAt(centre(control)).click()));
  await skipPauses();
  return time;
};

await timed(() => {});
const loaded = performance.now();
// The set-up lies under a shield at first.
await skipPauses();
// In a circuit a click costs the same at every level, and `easy` lets a random game last. Selectors differ, so they keep `hard`.
if (document.querySelector(".log")) await press("[data-option=easy]");
// A chosen seed makes a game repeatable.
const seedInput = document.querySelector(`.seed-${startSeed}`);
const ready = loaded + ((seedInput ? await timed(() => seedInput.click()) : await press("[data-control=start]")) ?? 0);
await skipPauses();

const points = [...document.querySelectorAll("[data-cell]")].map(centre);
const anyControl = (type) => {
  for (const [point] of points.map((point) => [point, random()]).sort((a, b) => a[1] - b[1])) {
    const control = controlAt(point);
    if (control && (!type || control.type === type) && !control.closest(".down")) return control;
  }
};
const [moves, lifts] = [[], []];
while (moves.length < mostTurns) {
  let target = anyControl();
  // Where pieces move, one may have to be lifted first.
  if (document.querySelector(".lift")) {
    while (!(target = anyControl("checkbox")) && anyControl("radio")) {
      const piece = anyControl("radio");
      lifts.push(await timed(() => piece.click()));
    }
  }
  if (!target) break;
  moves.push(await timed(() => target.click()));
  await skipPauses();
  const reply = await press("[data-control=computer]");
  if (reply) moves.push(reply);
}
return [ready, moves, lifts];
