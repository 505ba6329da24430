// No timeout runs out by the clock, so the speed of the machine decides nothing. A test says when time is up.

const pending = new Map();
let made = 0;

export function holdTimeouts() {
  globalThis.setTimeout = (task, _delay, ...rest) => {
    pending.set(++made, () => task(...rest));
    return made;
  };
  globalThis.clearTimeout = (id) => pending.delete(id);
}

export async function runTimeouts() {
  const due = [...pending.values()];
  pending.clear();
  await Promise.all(due.map((task) => task()));
}
