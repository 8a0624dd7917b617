import { el } from "../dom.js";
import { drawLine, Story } from "../story.js";
import { t } from "../words.js";
import { addLines } from "./scrolling.js";
/** @import { State } from "../protocol.js" */

/** The hand's story, and a caption for the table that repeats its latest turning point. */
export class StoryLog extends HTMLElement {
  caption = el("div", { class: "caption", "aria-hidden": "true" });
  #lines = el("div", { class: "lines", role: "log", tabindex: 0, "aria-label": t("panel.story") });
  #hand = 0;
  #told = 0;
  #ended = false;

  constructor() {
    super();
    this.append(el("h2", {}, t("panel.story")), this.#lines);
  }

  /** @param {State} state */
  show({ table, hand, own, events }) {
    if (!hand) return;
    const story = new Story(hand, own, events, table.settings.decimals);
    const lines = [];
    if (hand.number !== this.#hand) {
      [this.#hand, this.#told, this.#ended] = [hand.number, 0, false];
      if (!table.settings.seen_cards) this.#lines.replaceChildren();
      lines.push({ kind: "hand", words: [t("log.hand", { number: hand.number })] });
      this.caption.replaceChildren();
    }
    lines.push(...story.lines(this.#told));
    this.#told = Math.max(this.#told, events.length);
    if (hand.over && !this.#ended) lines.push(...story.ending());
    this.#ended = hand.over;
    const drawn = lines.map(drawLine);
    addLines(this.#lines, drawn);

    const headlines = ["award", "result", "news"].map((kind) =>
      drawn.filter((line) => line.className === kind),
    );
    const headline = headlines.find((found) => found.length)?.at(-1);
    if (headline) this.caption.replaceChildren(headline.cloneNode(true));
    // Without the panel of seen cards, remembering what was folded is the player's own job.
    for (const { seat, state } of table.settings.seen_cards ? [] : hand.seats) {
      if (state !== "folded") continue;
      for (const dealt of this.#lines.querySelectorAll(`[data-seat="${seat}"]`)) dealt.remove();
    }
  }
}
customElements.define("dc-story", StoryLog);
