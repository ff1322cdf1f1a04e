import { realpathSync } from 'node:fs';
import { delimiter, dirname, isAbsolute } from 'node:path';
import { builtFile, ExplainedError, findProgram, pathFolders } from '#platform';
import { logFile } from '../files/log-file.js';
import type { Definition } from './manager.js';
import type { Variables } from './variables.js';

/** A link such as Homebrew's outlasts an upgrade of Node, which its target does not. fnm's go with their shell. */
function lastingNode(): string {
  const link = findProgram('node');
  return link && !link.includes('fnm_multishells') && realpathSync(link) === realpathSync(process.execPath)
    ? link
    : process.execPath;
}

/** It holds only what Node needs as it starts. `up --service` reads the other variables from the home. */
export function definitionOf(home: string, { PATH, NODE_EXTRA_CA_CERTS }: Variables): Definition {
  const node = lastingNode();
  const folders = new Set([...pathFolders(PATH).filter((folder) => isAbsolute(folder)), dirname(node)]);
  const definition = {
    command: [node, builtFile('apps/cli/src/main.js'), 'up', '--service'],
    environment: {
      REPRISE_HOME: home,
      PATH: [...folders].join(delimiter),
      ...(NODE_EXTRA_CA_CERTS && { NODE_EXTRA_CA_CERTS }),
    },
    log: logFile(home, 'reprise'),
  };
  const odd = [...definition.command, ...Object.values(definition.environment)].find((text) =>
    /\p{Cc}/u.test(text),
  );
  if (odd)
    throw new ExplainedError(`A service cannot use a path with a control character: ${JSON.stringify(odd)}`);
  return definition;
}
