import { drawBack, drawFace } from "./art.js";
import { cardName } from "./names.js";

export class PlayingCard extends HTMLElement {
  /** @type {string | null | undefined} */
  #card;

  /** @param {string?} card null for a card that is face down */
  constructor(card) {
    super();
    this.card = card;
  }

  get card() {
    return this.#card ?? null;
  }

  set card(card) {
    if (card === this.#card) return;
    this.#card = card;
    this.className = card ? `suit-${card[1]}` : "back";
    this.replaceChildren(card ? drawFace(card) : drawBack());
    if (card) {
      this.setAttribute("role", "img");
      this.setAttribute("aria-label", cardName(card));
    }
  }
}
customElements.define("dc-card", PlayingCard);
