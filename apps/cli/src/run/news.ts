/** A headline, and the lines that go under it. */
export type News = [headline: string, ...details: string[]];
