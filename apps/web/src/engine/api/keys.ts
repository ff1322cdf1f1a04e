/** Any event outdates what is read under this key. */
export const LOG_KEY = 'log';

/** What is read under this key runs git or a forge's program on the host, and so is read again sparingly. */
export const FILES_KEY = 'files';
