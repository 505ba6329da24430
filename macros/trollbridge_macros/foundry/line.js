// One websocket to the bridge, on which each message gets one reply.

import { applyResult } from "./operations.js";
import { ID, keepSave } from "./settings.js";
import { readSheets } from "./sheets.js";

const PROTOCOL = 1;
const SECOND_LOOK = 250; // long enough to hear of a write that another page has made

export class Disconnected extends Error {}

export class Line {
  #socket;
  /** @type {{ resolve: (reply: Bridge.Reply) => void, reject: (error: Error) => void } | null} */
  #awaited = null;

  /**
   * @param {WebSocket} socket
   * @param {() => void} onWake
   */
  constructor(socket, onWake) {
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "wake") onWake();
      else this.#awaited?.resolve(message);
    };
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => {
      socket.onclose = () => {
        this.#awaited?.reject(new Disconnected());
        resolve();
      };
    });
  }

  /**
   * Resolves to null if the bridge cannot be reached. A script is not told why.
   * @param {() => void} onWake
   * @returns {Promise<Line | null>}
   */
  static open(onWake) {
    /** @type {Promise<Line | null>} */
    const opening = new Promise((resolve) => {
      // Plain ws:// even from an https page: browsers exempt loopback, and the bridge has no certificate.
      const socket = new WebSocket(`ws://127.0.0.1:${game.settings.get(ID, "port")}/vtt/foundry/${PROTOCOL}`);
      socket.onopen = () => resolve(new Line(socket, onWake));
      socket.onclose = () => resolve(null);
    });
    return opening.catch(() => null); // a browser that forbids the connection throws at once
  }

  close() {
    this.#socket.close();
  }

  /**
   * Sends the message, and obeys until a reply asks for nothing more. Run one conversation at a time.
   * @param {object} message
   * @returns {Promise<Bridge.Ending>}
   */
  async converse(message) {
    let reply = await this.#ask(message);
    while (reply.type === "read" || reply.type === "apply") {
      reply = await this.#ask(reply.type === "read" ? readSheets(reply) : await applyResult(reply));
    }
    if (reply.type === "welcome") await keepSave(reply.save);
    return reply;
  }

  /**
   * @param {object} message
   * @returns {Promise<Bridge.Reply>}
   */
  async #ask(message) {
    const reply = await this.#exchange({ ...message, save: game.settings.get(ID, "save") });
    if (reply.type !== "again") return reply;
    await new Promise((resolve) => setTimeout(resolve, SECOND_LOOK));
    return this.#ask(message);
  }

  /**
   * @param {object} message
   * @returns {Promise<Bridge.Reply | { type: "again" }>}
   */
  #exchange(message) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) throw new Disconnected();
      this.#awaited = { resolve, reject };
      this.#socket.send(JSON.stringify(message));
    });
  }
}
