/** Older pages of the log, which only a deletion changes. */
export const LOG_PAGES_KEY = 'logPages';
