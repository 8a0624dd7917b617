import { AmountInput, forcedBets, limits } from "./amounts.js";
import { checkbox, el, field, select } from "./dom.js";
import { Segments } from "./segments.js";
import { t } from "./words.js";
/** @import { Choices, Rules, Settings, Stakes } from "./protocol.js" */

const CUSTOM = "custom";
const AMOUNTS = /** @type {const} */ ([
  "ante",
  "bring_in",
  "small_bet",
  "big_bet",
  "min_buy_in",
  "max_buy_in",
]);
const PACES = { relaxed: 1.5, normal: 1, fast: 0.5 };

/** @param {object} a @param {object} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
/** @param {number} min @param {number} max */
const number = (min, max) => el("input", { type: "number", min, max, required: true });
/** @param {HTMLElement[]} fields */
const pair = (...fields) => el("div", { class: "pair" }, ...fields);

/** The fields of a table's settings. The server judges whether they make a game. */
export class SettingsForm extends HTMLElement {
  #title = el("input", { maxlength: 40, placeholder: t("settings.name_example") });
  #amounts = Object.fromEntries(AMOUNTS.map((name) => [name, new AmountInput()]));
  #boxes = Object.fromEntries(
    [
      "decimals",
      "heads_up_uncapped",
      "open_pair",
      "by_suit",
      "auto_bring_in",
      "seen_cards",
      "approve_players",
    ].map((name) => [name, el("input")]),
  );
  #maxRaises = number(0, 99);
  #clock = el("select");
  #timeBank = number(0, 600);
  #pace = new Segments(
    t("settings.pace"),
    Object.entries(PACES).map(([name, pace]) => [pace, t(`pace.${name}`)]),
  );
  #seats = new Segments(
    t("settings.seats"),
    [2, 3, 4, 5, 6, 7, 8].map((count) => [count, String(count)]),
  );
  #game;
  #stakes;
  #rules;
  #customRules;
  #more;
  #given;

  /** @param {Choices} choices @param {boolean} practice a practice table needs fewer choices */
  constructor(choices, practice) {
    super();
    this.choices = choices;
    this.#given = choices.settings;
    const custom = /** @type {[string, string]} */ ([CUSTOM, t("settings.custom")]);
    const box = (/** @type {string} */ name) => checkbox(t(`settings.${name}`), this.#boxes[name]);
    const chips = (/** @type {string} */ name) => field(t(`settings.${name}`), this.#amounts[name].input);
    const forFriends = (/** @type {HTMLElement[]} */ ...fields) => (practice ? [] : fields);

    const gameLabel = (/** @type {string} */ game) =>
      el("span", {}, el("b", {}, t(`game.short.${game}`)), " ", el("small", {}, t(`game.aim.${game}`)));
    this.#game = new Segments(
      t("settings.game"),
      choices.games.map((game) => [game, gameLabel(game)]),
    );
    this.#stakes = select([
      ...choices.stakes.map(
        (usual, index) =>
          /** @type {[number, string]} */ ([index, `${limits(usual)} · ${forcedBets(usual)}`]),
      ),
      custom,
    ]);
    this.#rules = select([
      ...Object.keys(choices.rules).map(
        (name) => /** @type {[string, string]} */ ([name, t(`rules.${name}`)]),
      ),
      custom,
    ]);
    this.#customRules = el(
      "div",
      { class: "stack" },
      field(t("settings.max_raises"), this.#maxRaises),
      el("div", {}, box("heads_up_uncapped"), box("open_pair"), box("by_suit")),
    );
    const more = [
      pair(chips("ante"), chips("bring_in")),
      pair(chips("small_bet"), chips("big_bet")),
      box("decimals"),
      ...forFriends(
        pair(chips("min_buy_in"), chips("max_buy_in")),
        pair(field(t("settings.clock"), this.#clock), field(t("settings.time_bank"), this.#timeBank)),
      ),
      field(t("settings.rules"), this.#rules),
      this.#customRules,
      this.#pace,
      el("div", {}, box("auto_bring_in"), box("seen_cards"), ...forFriends(box("approve_players"))),
    ];
    this.#more = el(
      "details",
      {},
      el("summary", {}, t("settings.more")),
      el("div", { class: "stack" }, ...more),
    );
    this.className = "stack";
    this.append(
      ...forFriends(field(t("settings.name"), this.#title)),
      this.#game,
      this.#seats,
      field(t("settings.stakes"), this.#stakes),
      this.#more,
    );

    this.#stakes.addEventListener("change", () => {
      const usual = choices.stakes[Number(this.#stakes.value)];
      if (usual) this.#setAmounts(usual);
      else this.#more.open = true;
    });
    for (const name of AMOUNTS.slice(0, 4))
      this.#amounts[name].input.addEventListener("input", () => this.#nameStakes());
    this.#amounts.big_bet.input.addEventListener("input", () => this.#fitBuyIns());
    this.#boxes.decimals.addEventListener("change", () => this.#setAmounts({ ...this.settings }));
    this.#rules.addEventListener("change", () =>
      this.#setRules(choices.rules[this.#rules.value] ?? this.settings.rules),
    );
    // A browser cannot point at a wrong field that is folded away.
    this.addEventListener("invalid", () => (this.#more.open = true), true);
    this.settings = choices.settings;
  }

  /** @returns {Settings} */
  get settings() {
    const [boxes, amounts] = [this.#boxes, this.#amounts];
    return {
      title: this.#title.value,
      game: this.#game.value,
      seats: Number(this.#seats.value),
      stakes: {
        ante: amounts.ante.chips,
        bring_in: amounts.bring_in.chips,
        small_bet: amounts.small_bet.chips,
        big_bet: amounts.big_bet.chips,
      },
      decimals: boxes.decimals.checked ? 2 : 0,
      rules: {
        max_raises: Number(this.#maxRaises.value),
        heads_up_uncapped: boxes.heads_up_uncapped.checked,
        open_pair: boxes.open_pair.checked,
        odd_chips: boxes.by_suit.checked ? "suit" : "button",
      },
      auto_bring_in: boxes.auto_bring_in.checked,
      min_buy_in: amounts.min_buy_in.chips,
      max_buy_in: amounts.max_buy_in.chips,
      clock: Number(this.#clock.value),
      time_bank: Number(this.#timeBank.value),
      seen_cards: boxes.seen_cards.checked,
      approve_players: boxes.approve_players.checked,
      pace: Number(this.#pace.value || this.#given.pace),
    };
  }

  set settings(settings) {
    this.#given = settings;
    this.#title.value = settings.title;
    this.#game.value = settings.game;
    this.#seats.value = String(settings.seats);
    this.#pace.value = String(settings.pace);
    const clocks = [...new Set([0, 15, 20, 30, 45, 60, 120, settings.clock])].sort((a, b) => a - b);
    this.#clock.replaceChildren(
      ...clocks.map((seconds) =>
        el(
          "option",
          { value: seconds },
          seconds ? t("settings.seconds", { seconds }) : t("settings.no_clock"),
        ),
      ),
    );
    this.#clock.value = String(settings.clock);
    this.#timeBank.value = String(settings.time_bank);
    for (const name of /** @type {const} */ (["auto_bring_in", "seen_cards", "approve_players"]))
      this.#boxes[name].checked = settings[name];
    this.#rules.value =
      Object.keys(this.choices.rules).find((name) => same(this.choices.rules[name], settings.rules)) ??
      CUSTOM;
    this.#setRules(settings.rules);
    this.#setAmounts(settings);
  }

  /** @param {{stakes: Stakes, decimals: number, min_buy_in?: number, max_buy_in?: number}} given */
  #setAmounts({ stakes, decimals, min_buy_in, max_buy_in }) {
    this.#boxes.decimals.checked = decimals > 0;
    const chips = { ...stakes, min_buy_in, max_buy_in };
    for (const name of AMOUNTS) {
      this.#amounts[name].decimals = decimals;
      this.#amounts[name].chips = chips[name] ?? 0;
    }
    if (!max_buy_in) this.#fitBuyIns();
    this.#nameStakes();
  }

  #fitBuyIns() {
    const [least, most] = this.choices.buy_in_big_bets.map((bets) => bets * this.#amounts.big_bet.chips);
    [this.#amounts.min_buy_in.chips, this.#amounts.max_buy_in.chips] = [least, most];
  }

  #nameStakes() {
    const { stakes, decimals } = this.settings;
    const index = this.choices.stakes.findIndex((usual) => same(usual, { stakes, decimals }));
    this.#stakes.value = index < 0 ? CUSTOM : String(index);
  }

  /** @param {Rules} rules */
  #setRules(rules) {
    this.#maxRaises.value = String(rules.max_raises);
    this.#boxes.heads_up_uncapped.checked = rules.heads_up_uncapped;
    this.#boxes.open_pair.checked = rules.open_pair;
    this.#boxes.by_suit.checked = rules.odd_chips === "suit";
    this.#customRules.hidden = this.#rules.value !== CUSTOM;
  }
}
customElements.define("dc-settings", SettingsForm);
