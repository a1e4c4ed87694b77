// What the other scripts share. layout.html joins them all into one, in order.

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const count = (number) => Number(number).toLocaleString("en");
const clamp = (number, least, most) => Math.max(least, Math.min(most, number));

/** Text only ever enters a page as a child, so it stays text. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Calls `act` with what `moves` has for each key that is pressed on its own, and not in `except`. */
function onKeys(target, moves, act, except = "input") {
  target.addEventListener("keydown", (event) => {
    if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.matches(except)) return;
    event.preventDefault();
    act(moves[event.key]);
  });
}
