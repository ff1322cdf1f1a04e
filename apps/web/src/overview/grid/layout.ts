export interface Pane {
  id: string;
  /** Null until a session is chosen for it. */
  sessionId: string | null;
}

export interface Split {
  id: string;
  orientation: 'horizontal' | 'vertical';
  /** The first part's share, in percent. */
  share: number;
  parts: [Layout, Layout];
}

export type Layout = Pane | Split;

export const EMPTY: Pane = { id: 'first', sessionId: null };

export const panesOf = (layout: Layout): Pane[] =>
  'parts' in layout ? layout.parts.flatMap(panesOf) : [layout];

/** Puts `next` in the place of the pane or split with this id. */
export function replace(layout: Layout, id: string, next: Layout): Layout {
  if (layout.id === id) return next;
  if (!('parts' in layout)) return layout;
  const [first, second] = layout.parts;
  return { ...layout, parts: [replace(first, id, next), replace(second, id, next)] };
}

export const beside = (first: Layout, added: Pane, orientation: Split['orientation']): Split => ({
  id: `split-${added.id}`,
  orientation,
  share: 50,
  parts: [first, added],
});

/** The neighbour of a closed pane takes its room. */
export function without(layout: Layout, id: string): Layout {
  if (!('parts' in layout)) return layout.id === id ? EMPTY : layout;
  const [first, second] = layout.parts;
  if (first.id === id) return second;
  if (second.id === id) return first;
  return { ...layout, parts: [without(first, id), without(second, id)] };
}

/** Shows a session in an empty pane, or else in a new one at the right, unless it is on show already. */
export function showing(layout: Layout, added: Pane): Layout {
  const panes = panesOf(layout);
  if (panes.some(({ sessionId }) => sessionId === added.sessionId)) return layout;
  const empty = panes.find(({ sessionId }) => sessionId === null);
  if (empty) return replace(layout, empty.id, added);
  return { ...beside(layout, added, 'horizontal'), share: 100 - 100 / Math.min(panes.length + 1, 3) };
}
