import { queryOptions } from '@tanstack/react-query';
import type { ChangedFile, ChangedFilesQuery, ChangesView } from '#events';
import { FILES_KEY } from '../../engine/api/keys';
import { readPages } from '../../engine/api/pages';
import { read } from '../../engine/api/request';
import { inTreeOrder } from './tree';

/** With neither `turnId` nor `only`, the whole branch. */
export type Comparison = Omit<ChangedFilesQuery, 'after'> & { workspaceId: string };

const PAGES_UNASKED = 3;
const PATCHES_AT_ONCE = 3;
const lanes: Promise<unknown>[] = Array.from({ length: PATCHES_AT_ONCE }, () => Promise.resolve());

/** Each patch runs git on the host, so they take turns. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = Promise.allSettled([lanes.shift()]).then(work);
  lanes.push(result);
  return result;
}

export const filesQuery = ({ workspaceId, ...comparison }: Comparison) =>
  queryOptions({
    queryKey: [FILES_KEY, workspaceId, 'changes', comparison],
    async queryFn() {
      let mergedInto: string | undefined;
      const files = await readPages(async ({ after }) => {
        const page = await read('GET /workspaces/:id/changes', {
          id: workspaceId,
          query: { ...comparison, after },
        });
        mergedInto = page.mergedInto;
        return page;
      });
      return { files: inTreeOrder(files), mergedInto };
    },
  });

/** Null for a long patch, unless the `whole` is asked for. */
export const patchQuery = (
  { workspaceId, ...comparison }: Comparison,
  { path, oldPath }: ChangedFile,
  whole: boolean,
) =>
  queryOptions({
    queryKey: [FILES_KEY, workspaceId, 'patch', comparison, path, oldPath, whole],
    queryFn: ({ signal }) =>
      inTurn(async () => {
        const pages: string[] = [];
        for (let offset: number | null = 0; offset !== null;) {
          // The file was scrolled out of sight while it waited.
          signal.throwIfAborted();
          if (!whole && pages.length === PAGES_UNASKED) return null;
          const page: ChangesView = await read('GET /workspaces/:id/changes/patch', {
            id: workspaceId,
            query: { ...comparison, path, oldPath: oldPath ?? undefined, offset },
          });
          pages.push(page.patch);
          offset = page.nextOffset;
        }
        return pages.join('');
      }),
  });
