/** A repository on a forge, such as `github.com` and `acme/app`. */
export interface Repository {
  host: string;
  path: string;
}

const ITEM = /^\/(.+?)(?:\/-)?\/(issues|work_items|pull|merge_requests)\/(\d+)(?:\/[a-z]+)*\/?$/;

/** Of a repository's own address, or that of one of its issues or pull requests. */
export function readAddress(address: string): Repository & { item?: { isIssue: boolean; number: number } } {
  const { host, pathname } = new URL(address);
  const [, path, kind, number] = ITEM.exec(pathname) ?? [];
  if (path === undefined) return { host, path: pathname.replace(/^\/|\/$/g, '') };
  return {
    host,
    path,
    item: { isIssue: kind === 'issues' || kind === 'work_items', number: Number(number) },
  };
}

/** Only the path is compared, since ssh may know the host by another name. */
export const isRemoteOf = (remoteUrl: string, path: string): boolean =>
  ['/', ':'].some((before) =>
    remoteUrl
      .toLowerCase()
      .replace(/(\.git)?\/?$/, '')
      .endsWith(before + path.toLowerCase()),
  );
