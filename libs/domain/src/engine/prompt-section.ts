import { keepEnds } from '#events';

const storedBytes = (text: string) => new TextEncoder().encode(JSON.stringify(text)).length;

/** A tagged part of a prompt, or nothing if it is empty. A prompt is one event, so each part has a budget. */
export function section(tag: string, text: string, maxBytes: number): string {
  let shown = text.trim();
  for (let each = maxBytes / 2; storedBytes(shown) > maxBytes; each *= 0.75)
    shown = keepEnds(text.trim(), Math.floor(each));
  return shown === '' ? '' : `<${tag}>\n${shown}\n</${tag}>\n\n`;
}
