import { createInterface } from 'node:readline';

export const isInteractive = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Enter means yes; the end of input means no. */
export function confirm(question: string): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  prompt.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  return new Promise((resolve) => {
    prompt.on('close', () => resolve(false));
    prompt.question(`${question} [Y/n] `, (answer) => {
      resolve(/^(y|yes)?$/i.test(answer.trim()));
      prompt.close();
    });
  });
}

export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

/** Titles and errors come from users and agents, and must not be able to steer the terminal. */
export const plainLine = (text: string): string => text.replace(/\p{Cc}+/gu, ' ');

export function printColumns(rows: [label: string, text: string][]): void {
  const width = Math.max(...rows.map(([label]) => label.length)) + 2;
  for (const [label, text] of rows)
    console.log(label.padEnd(width) + text.replaceAll('\n', `\n${' '.repeat(width)}`));
}

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** A server's URL without its password or parameters, either of which may be secret. */
export const withoutSecrets = (url: string): string => url.replace(/\/\/.*@/, '//').replace(/\?.*/, '');
