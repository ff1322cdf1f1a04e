/** A file's name need not be UTF-8, so a raw path holds one character for each byte. */
export const RAW = 'latin1';

/** For people, and for a program's arguments. */
export const readablePath = (raw: string): string => Buffer.from(raw, RAW).toString();

/** For `node:fs`. */
export const pathOnDisk = (dir: string, raw: string): Buffer =>
  Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(raw, RAW)]);
