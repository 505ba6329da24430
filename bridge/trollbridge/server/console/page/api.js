// Calls to the bridge. Each carries the secret from the link that opened the console.

const SECRET = "trollbridge-secret";
const WATCH_EVERY = 1000; // milliseconds

/** Its message is for the GM to read. */
export class Problem extends Error {}

/** The bridge is not running, or will not answer this page. */
export class Outage extends Problem {}

/** The bridge does not know this page's secret, as after a restart. */
export class Locked extends Outage {}

/** Keeps the secret for this browser's other tabs, and takes it out of the address bar. */
export function takeSecret() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("secret");
  if (!secret) return;
  localStorage.setItem(SECRET, secret);
  history.replaceState(null, "", "/");
}

/** @param {string} name @param {object} details @param {AbortSignal} [signal] */
async function post(name, details, signal) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(SECRET)}` };
  const request = { method: "POST", headers, body: JSON.stringify(details), signal };
  const response = await fetch(`/console/api/${name}`, request).catch(lost);
  if (response.ok) return response;
  const { problem } = await response.json().catch(lost);
  throw response.status === 403 ? new Locked(problem) : new Problem(problem);
}

/** @param {Error} error @returns {never} */
function lost(error) {
  if (error.name === "AbortError") throw error;
  throw new Outage("The bridge is not answering. If its window is closed, run trollbridge again.");
}

/** @param {string} name @param {object} [details] @param {AbortSignal} [signal] @returns {Promise<any>} */
export const call = async (name, details = {}, signal) => (await post(name, details, signal)).json();

/**
 * Has the bridge work something out in another process, which the signal stops.
 * @param {string} name
 * @param {object} details
 * @param {AbortSignal} signal
 * @param {(soFar: any) => void} [onprogress] is given null until there is something to tell
 * @returns {Promise<any>}
 */
export async function calculate(name, details, signal, onprogress) {
  const body = /** @type {ReadableStream} */ ((await post(name, details, signal)).body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ;) {
    const { value } = await reader.read().catch(lost);
    const lines = (unfinished + (value ?? lost(new Error()))).split("\n");
    unfinished = lines.pop() ?? "";
    for (const report of lines.map((line) => JSON.parse(line))) {
      if ("result" in report) return report.result;
      if ("problem" in report) throw new Problem(report.problem);
      onprogress?.(report.progress);
    }
  }
}

/**
 * Calls now, and again while the page is in sight, and shows each answer that differs from the last.
 * @param {string} name
 * @param {object} details
 * @param {AbortSignal} signal
 * @param {(answer: any) => unknown} show
 * @returns {Promise<() => Promise<void>>} a way to look again at once
 */
export async function watch(name, details, signal, show) {
  let shown = "";
  const look = inTurn(async () => {
    const answer = await call(name, details, signal);
    if (JSON.stringify(answer) === shown) return;
    shown = JSON.stringify(answer);
    show(answer);
  });
  async function keepLooking() {
    while (!signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, WATCH_EVERY));
      if (!document.hidden) await look();
    }
  }
  await look();
  keepLooking();
  return look;
}

/** @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} vtt */
export async function download(vtt) {
  const response = await post("download", { vtt });
  saveFile(response.headers.get("File-Name") ?? vtt, await response.blob());
}

/**
 * Shows a problem beside what caused it, and then resolves to undefined.
 * @template Answer
 * @param {HTMLElement} complaint
 * @param {() => Promise<Answer>} work
 */
export async function orComplain(complaint, work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Problem) || error instanceof Outage) throw error;
    complaint.textContent = error.message;
  }
}

/**
 * Makes `work` run once at a time. However often it is asked for meanwhile, it then runs once more.
 * @param {() => Promise<void>} work
 */
export function inTurn(work) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}
