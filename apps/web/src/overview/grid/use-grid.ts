import { newKey } from '../../engine/api/use-action';
import { useDraft } from '../../engine/storage/use-draft';
import {
  beside,
  EMPTY,
  panesOf,
  replace,
  showing,
  without,
  type Layout,
  type Pane,
  type Split,
} from './layout';

export type Grid = ReturnType<typeof useGrid>;

/** The layout is also changed from a workspace's page, and must outlive that workspace. */
const OF_NO_WORKSPACE = { isOwned: false };

export function useGrid() {
  const [layout, setLayout] = useDraft<Layout>('grid', EMPTY, OF_NO_WORKSPACE);
  /** The one pane that a narrow window shows. */
  const [frontId, bringToFront] = useDraft<string>('grid-front', '', OF_NO_WORKSPACE);
  const panes = panesOf(layout);
  const put = (id: string, next: Layout) => setLayout((current) => replace(current, id, next));

  return {
    layout,
    panes,
    front: panes.find(({ id }) => id === frontId) ?? panes[0] ?? EMPTY,
    bringToFront,
    choose: ({ id }: Pane, sessionId: string | null) => put(id, { id, sessionId }),
    resize: (split: Split, share: number) => put(split.id, { ...split, share }),
    close: ({ id }: Pane) => setLayout((current) => without(current, id)),
    split: (pane: Pane, orientation: Split['orientation']) => {
      const added = { id: newKey(), sessionId: null };
      put(pane.id, beside(pane, added, orientation));
      bringToFront(added.id);
    },
    show: (sessionId: string) => {
      const id = panes.find((pane) => pane.sessionId === sessionId)?.id ?? newKey();
      setLayout((current) => showing(current, { id, sessionId }));
      bringToFront(id);
    },
  };
}
