export function toggled(paths: ReadonlySet<string>, path: string): Set<string> {
  const result = new Set(paths);
  if (!result.delete(path)) result.add(path);
  return result;
}
