import { CardRow } from "../cards/card-row.js";
import { el } from "../dom.js";
import { language, t } from "../words.js";
import { gained, gameOf, inMoney, placeOf, tone, timeOf } from "./wording.js";
/** @import { Listed } from "./shapes.js" */

const names = new Intl.ListFormat(language);

/** The hands, newest first, under a heading for each day. */
export class HandList extends HTMLElement {
  /** @type {string[]} */
  ids = [];
  #day = "";
  #rows = el("ul");

  clear() {
    [this.ids, this.#day] = [[], ""];
    this.replaceChildren();
  }

  /** Returns the first of the new links. @param {Listed[]} hands */
  add(hands) {
    const links = hands.map((hand) => {
      const day = hand.played_at ? timeOf(hand.played_at, { dateStyle: "full" }) : t("hands.undated");
      if (day !== this.#day) {
        [this.#day, this.#rows] = [day, el("ul")];
        this.append(el("h2", {}, day), this.#rows);
      }
      const link = drawHand(hand);
      this.#rows.append(el("li", {}, link));
      this.ids.push(hand.id);
      return link;
    });
    return links.at(0);
  }
}
customElements.define("dc-hand-list", HandList);

/** @param {Listed} hand */
function drawHand(hand) {
  const [cards, unit] = [new CardRow(), 10 ** hand.decimals];
  cards.show(hand.cards);
  const when = hand.played_at ? timeOf(hand.played_at, { timeStyle: "short" }) : "";
  const pot = t("pot.total", { amount: inMoney(hand.pot / unit, hand.money) });
  return el(
    "a",
    { href: `/hand/${hand.id}` },
    el("b", { class: "game" }, gameOf(hand)),
    el("small", { class: "where" }, el("bdi", {}, [when, placeOf(hand)].filter(Boolean).join(" · "))),
    cards,
    el(
      "span",
      { class: "winners" },
      hand.verified ? "" : el("span", { class: "flag" }, t("hands.unverified")),
      t(hand.showdown ? "hands.won_showdown" : "hands.won", { names: names.format(hand.winners) }),
    ),
    el("small", { class: "pot" }, pot),
    el(
      "b",
      { class: `net ${tone(hand.net ?? 0)}` },
      hand.net === null ? "" : gained(hand.net / unit, hand.money),
    ),
  );
}
