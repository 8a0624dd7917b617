import { call } from "./api.js";
import { el } from "./dom.js";
import { t } from "./words.js";

/** Shows progress while the room compiles its rules, which it does on its first run. */
export class WarmUp extends HTMLElement {
  #bar = el("progress", { max: 1, value: 0 });

  constructor() {
    super();
    this.hidden = true;
    this.append(el("label", {}, t("warm_up"), this.#bar));
    // Whatever needs the room reports that it cannot be reached.
    this.#follow().catch(() => (this.hidden = true));
  }

  async #follow() {
    const { ready, first_run, progress } = await call("status");
    this.hidden = ready || !first_run;
    this.#bar.value = progress;
    if (!this.hidden) setTimeout(() => this.#follow().catch(() => (this.hidden = true)), 250);
  }
}
customElements.define("dc-warm-up", WarmUp);
