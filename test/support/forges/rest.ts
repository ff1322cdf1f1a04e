/** One page of a list, with the `Link` header that both forges send. */
export function page(items, url) {
  const [size, number] = [
    Number(url.searchParams.get('per_page') ?? 20),
    Number(url.searchParams.get('page') ?? 1),
  ];
  const next = new URL(url);
  next.searchParams.set('page', String(number + 1));
  const headers = items.length > size * number ? { link: `<${next.href}>; rel="next"` } : {};
  return [200, items.slice(size * (number - 1), size * number), headers];
}

/** Answers with the first handler whose pattern is the call. A handler that returns nothing has not found it. */
export async function route(call, handlers, notFound) {
  for (const [pattern, handler] of Object.entries(handlers)) {
    const match = new RegExp(`^${pattern.replaceAll('*', '([^/]+)')}$`).exec(call);
    if (match) return (await handler(...match.slice(1).map(decodeURIComponent))) ?? [404, notFound];
  }
  return [404, notFound];
}

export const withLabels = ({ issues }, url) =>
  issues.filter(
    ({ labels, isOpen }) =>
      isOpen &&
      url.searchParams
        .get('labels')
        .split(',')
        .every((label) => labels.includes(label)),
  );

/** A GraphQL connection, whose cursor is a place in the list. */
export const connection =
  (items) =>
  ({ first, last, after }) => {
    const from = last ? Math.max(0, items.length - last) : Number(after ?? 0);
    const to = from + (first ?? last ?? 100);
    const pageInfo = { hasNextPage: to < items.length, endCursor: String(to) };
    return { nodes: items.slice(from, to), totalCount: items.length, pageInfo };
  };

export const updatedAt = ({ updates }) => new Date(updates * 1000).toISOString();
