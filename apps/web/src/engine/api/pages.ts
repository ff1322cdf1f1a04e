import { LIMITS, type Page, type PageQuery } from '#events';

type ReadPage<Item> = (page: PageQuery) => Promise<Pick<Page<Item>, 'items' | 'next'>>;

export async function readPages<Item>(readPage: ReadPage<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for (let after: number | undefined = 0; after !== undefined;) {
    const page = await readPage({ after, limit: LIMITS.maxPageSize });
    items.push(...page.items);
    after = page.next;
  }
  return items;
}

/** An item that moves between two pages is read twice, and kept once. */
export async function readEveryPage<Item extends { id: string }>(readPage: ReadPage<Item>): Promise<Item[]> {
  const items = await readPages(readPage);
  return [...new Map(items.map((item) => [item.id, item])).values()];
}
