import { execa } from 'execa';

const systemdInhibit = (what: string) => [
  'systemd-inhibit',
  `--what=${what}`,
  '--who=Reprise',
  '--why=Agents are working, or waiting for a usage limit to reset',
];

/** Best first. Outside a desktop login, polkit may let a user block only logind's own idle action. */
const WAYS: Partial<Record<NodeJS.Platform, string[][]>> = {
  linux: [systemdInhibit('idle:sleep'), systemdInhibit('idle')],
  darwin: [['caffeinate', '-i', '-s']],
};

/**
 * Keeps the machine from sleeping. Each program holds its lock for as long as a command runs. That command
 * is `cat` on a pipe from this process, so it ends with this process, however that ends.
 */
export class SleepInhibitor {
  private held: { release: AbortController; ended: Promise<void> } | undefined;
  private hasWarned = false;

  constructor(
    private readonly warn: (message: string) => void,
    private readonly platform = process.platform,
  ) {}

  hold(): void {
    if (this.held) return;
    const release = new AbortController();
    this.held = { release, ended: this.holdUntil(release.signal) };
  }

  async release(): Promise<void> {
    const { held } = this;
    this.held = undefined;
    held?.release.abort();
    await held?.ended;
  }

  private async holdUntil(released: AbortSignal): Promise<void> {
    for (const [program = '', ...args] of WAYS[this.platform] ?? []) {
      const child = execa(program, [...args, 'cat'], {
        env: { PATH: process.env.PATH },
        extendEnv: false,
        cwd: '/',
        // Away from the terminal, where Ctrl-C would end it early and polkit would ask for a password.
        detached: true,
        stdout: 'ignore',
        reject: false,
        cancelSignal: released,
      });
      released.addEventListener('abort', () => child.stdin.end());
      const { stderr, code } = await child;
      if (released.aborted) return;
      const cause = code === 'ENOENT' ? 'is not installed' : `ended: ${stderr || 'it gave no reason'}`;
      if (!this.hasWarned)
        this.warn(
          `The machine may sleep while agents work, since ${program} ${cause}. See docs/always-on.md, or set "keepAwake": false in config.json.`,
        );
      this.hasWarned = true;
    }
  }
}
