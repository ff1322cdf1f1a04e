import { ExplainedError } from '#platform';
import { confirm, isInteractive } from '../terminal/terminal.js';
import { findPackageManager } from './package-managers.js';
import type { Requirement } from './requirements.js';

const list = (items: string[]) => new Intl.ListFormat('en').format(items);
const namesOf = (requirements: Requirement[]) => list(requirements.map(({ name }) => name));

export function howToInstall(missing: Requirement[]): string {
  const confinedTo = missing.find((each) => each.confinedTo)?.confinedTo;
  const manager = findPackageManager();
  const packaged = missing.filter((each) => manager?.mayHave(each));
  const alternatives = missing.flatMap(({ alternative }) => alternative ?? []);
  return [
    `Could not find ${namesOf(missing)}${confinedTo ? ` in REPRISE_SERVER_PATH (${confinedTo})` : ''}.`,
    ...(manager && packaged.length > 0 ? [`To install, run: ${manager.command(packaged)}`] : []),
    ...missing.flatMap((each) => {
      const { name, elsewhere } = each;
      if (!packaged.includes(each))
        return `For ${name}, ${elsewhere ?? "use your system's package manager."}`;
      return elsewhere ? `If your system has no package of ${name}, ${elsewhere}` : [];
    }),
    ...(alternatives.length > 0 ? [`Or, to use what you already run, set ${list(alternatives)}.`] : []),
  ].join('\n');
}

/** Installs what is missing, after asking if there is someone to ask. */
export async function ensureInstalled(requirements: Requirement[], neededBy = 'Reprise'): Promise<void> {
  const missing = requirements.filter((each) => !each.find());
  if (missing.length === 0) return;

  const manager = findPackageManager();
  if (
    manager?.installer &&
    !missing.some((each) => each.confinedTo) &&
    (await manager.installer.isPermitted())
  ) {
    const question = `${neededBy} needs ${namesOf(missing)}. Run \`${manager.command(missing)}\`?`;
    if (!isInteractive() || (await confirm(question))) {
      console.error(`Installing ${namesOf(missing)}…`);
      await manager.installer.install(missing);
    }
  }
  const stillMissing = missing.filter((each) => !each.find());
  if (stillMissing.length > 0) throw new ExplainedError(howToInstall(stillMissing));
}
