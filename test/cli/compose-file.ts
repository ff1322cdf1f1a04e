import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';

export const projectFile = (name: string) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
export const readProjectFile = (name: string) => readFileSync(projectFile(name), 'utf8');

type Variables = Record<string, string | undefined>;

interface ComposeService {
  command: string[];
  environment: Record<string, string>;
  ports?: string[];
  healthcheck: { test: string[] };
}

/** Compose's `${NAME:-default}` and `${NAME:?error}`, innermost first. */
function interpolate(text: string, variables: Variables): string {
  const filled = text.replace(/\$\{(\w+):([-?])([^${}]*)\}/g, (_, name, operator, rest) => {
    if (!variables[name] && operator === '?') throw new Error(`${name} is missing: ${rest}`);
    return variables[name] || rest;
  });
  return filled === text ? text : interpolate(filled, variables);
}

export function composeServices(variables: Variables) {
  const { services } = parse(interpolate(readProjectFile('docker-compose.yml'), variables), { merge: true });
  return services as Record<'postgres' | 'nats' | 'gateway' | 'auto-loop' | 'session-worker', ComposeService>;
}
