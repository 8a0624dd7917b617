const LINES_KEPT = 300;

/** Add to a list that follows its end, unless the reader has scrolled back. @param {HTMLElement} list @param {Node[]} lines */
export function addLines(list, lines) {
  if (!lines.length) return;
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  list.append(...lines);
  while (list.childElementCount > LINES_KEPT) list.firstChild?.remove();
  if (following) list.scrollTop = list.scrollHeight;
}
