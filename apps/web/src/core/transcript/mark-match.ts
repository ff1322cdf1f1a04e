const NAME = 'found';

function rangeOf(root: Element, match: string): Range | undefined {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const at = text.nodeValue?.indexOf(match) ?? -1;
    if (at === -1) continue;
    const range = new Range();
    range.setStart(text, at);
    range.setEnd(text, at + match.length);
    return range;
  }
  return undefined;
}

/** Highlights a search's match in its row. Output scrolls in a box of its own, which is moved to show it. */
export function markMatch(row: Element, match: string): void {
  const observer = new MutationObserver(mark);
  function mark(): void {
    const range = rangeOf(row, match);
    if (!range) return;
    observer.disconnect();
    CSS.highlights.set(NAME, new Highlight(range));
    const box = range.startContainer.parentElement?.closest('[tabindex]');
    if (!box || !row.contains(box)) return;
    const [inner, outer] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
    box.scrollBy(inner.left - outer.left - outer.width / 2, inner.top - outer.top - outer.height / 2);
  }
  // Markdown may be drawn a moment later.
  observer.observe(row, { childList: true, subtree: true });
  mark();
}
