import { hash } from 'node:crypto';

/** Only hashes of tokens are stored and compared, so neither a backup nor a comparison's timing gives one away. */
export const secretHash = (secret: string): string => hash('sha256', secret);
