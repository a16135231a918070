// Plays the given turns against `hard` in real time. Each is timed from its click to the end of the frame that shows
// it, and of the frame that shows the reply. The body of an async function, run by the benchmark in the browser.
const [seed, turns] = arguments;
const controlOn = (name) => {
  const { x, y, width, height } = document.querySelector(`[data-cell=${name}]`).getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("input, label");
};
// Runs `action` at the start of a frame, and gives the times at which that began and ended.
const frame = (action) =>
  new Promise((done) =>
    requestAnimationFrame(() => {
      const [start, channel] = [performance.now(), new MessageChannel()];
      action?.();
      channel.port1.onmessage = () => done([start, performance.now()]);
      channel.port2.postMessage(0);
    }),
  );
const rest = async () => {
  const isPassing = (each) => each.playState === "running" && each.effect.getTiming().iterations === 1;
  do await frame();
  while (document.getAnimations().some(isPassing));
  await frame();
};

await rest();
document.querySelector(`.seed-${seed}`).click();
const times = [];
for (const { from, to, isAnswered } of turns) {
  // The computer's turn can have several plies, and only the first is timed.
  do await rest();
  while ([...document.querySelectorAll("[data-status=turn-o]")].some((each) => each.checkVisibility({ visibilityProperty: true })));
  const piece = from && controlOn(from);
  const [pressed, lifted] = await frame(() => piece?.click());
  await rest();
  const input = controlOn(to);
  const reply = input.closest(".play").querySelector(":scope > .choose > .play > .choose");
  const [start, painted] = await frame(() => input.click());
  let [now, longest] = [painted, 0];
  while (isAnswered && !reply.checkVisibility()) {
    const [, end] = await frame();
    [now, longest] = [end, Math.max(longest, end - now)];
  }
  if (isAnswered) times.push([painted - start, now - start, longest, piece ? lifted - pressed : 0]);
}
return times;
