// The GM may choose faster than the bridge answers. Changes are then made one after another, and none is lost.

/** @type {Promise<unknown>} */
let last = Promise.resolve();
let waiting = 0;

export const isChanging = () => waiting > 0;

/** Resolves when no change is left to make, whichever view asked for it. */
export async function changesMade() {
  while (isChanging()) await last;
}

/** @param {() => Promise<unknown>} change its calls take no signal, so that leaving the view does not stop them */
export async function inOrder(change) {
  waiting += 1;
  const made = last.then(change).finally(() => (waiting -= 1));
  last = made.catch(() => {});
  await made;
}

/**
 * Draws once the later changes are made too, since their controls would otherwise spring back.
 * @param {() => Promise<unknown>} change
 * @param {() => void} draw
 */
export const changeAndDraw = (change, draw) => inOrder(change).finally(() => changesMade().then(draw));
