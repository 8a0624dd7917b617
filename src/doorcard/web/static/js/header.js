import { el } from "./dom.js";
import { t } from "./words.js";

/** The bar at the top of every page but the home page. @param {HTMLElement[]} titles @param {HTMLElement} tools */
export function drawHeader(titles, tools) {
  const home = el(
    "a",
    { href: "/", class: "logo" },
    el("img", { src: "/static/icon.svg", alt: t("table.home") }),
  );
  tools.classList.add("tools");
  return el("header", {}, home, el("div", { class: "titles" }, ...titles), tools);
}
