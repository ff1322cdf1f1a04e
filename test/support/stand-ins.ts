import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

/** Makes these shell scripts and `cat` the only programs on PATH, for one test. Each call is noted. */
export function standIns(programs: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'reprise-stand-ins-'));
  const calls = join(folder, 'calls');
  symlinkSync('/bin/cat', join(folder, 'cat'));
  for (const [name, body] of Object.entries(programs))
    writeFileSync(join(folder, name), `#!/bin/sh\ncd '${folder}'\necho "${name} $*" >> calls\n${body}\n`, {
      mode: 0o755,
    });
  vi.stubEnv('PATH', folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  return { folder, calls: () => (existsSync(calls) ? readFileSync(calls, 'utf8').trim().split('\n') : []) };
}
