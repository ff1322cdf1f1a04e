type Joined<Tables> = Tables extends [infer First, ...infer Rest] ? First & Joined<Rest> : unknown;

/** Joins the features' tables. With a spread, one feature would silently replace another's entry. */
export function joinTables<Tables extends object[]>(...tables: Tables): Joined<Tables> {
  const keys = tables.flatMap((table) => Object.keys(table));
  const repeated = keys.find((key, index) => keys.indexOf(key) !== index);
  if (repeated !== undefined) throw new Error(`${repeated} is declared twice.`);
  return Object.assign({}, ...tables);
}
