import { LIMITS, type Page } from '#events';
import { read } from './request';

export async function readPages<Item>(
  path: string,
  query: Record<string, string | undefined> = {},
): Promise<Item[]> {
  const items: Item[] = [];
  for (let after: number | undefined = 0; after !== undefined;) {
    const page: Page<Item> = await read(path, { ...query, after, limit: LIMITS.maxPageSize });
    items.push(...page.items);
    after = page.next;
  }
  return items;
}

/** An item that moves between two pages is read twice, and kept once. */
export async function readEveryPage<Item extends { id: string }>(
  path: string,
  query: Record<string, string> = {},
): Promise<Item[]> {
  const items = await readPages<Item>(path, query);
  return [...new Map(items.map((item) => [item.id, item])).values()];
}
