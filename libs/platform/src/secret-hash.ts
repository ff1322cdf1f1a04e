import { createHash } from 'node:crypto';

/** Only hashes of tokens are stored and compared, so neither a backup nor a comparison's timing gives one away. */
export const secretHash = (secret: string): string => createHash('sha256').update(secret).digest('hex');
