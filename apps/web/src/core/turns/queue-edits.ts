/** What has been typed over queued messages, by their ids. */
export type Edits = Partial<Record<string, string>>;

export const NO_EDITS: Edits = {};

/** Without a text, the edit is over. */
export const withEdit =
  (messageId: string, text: string | undefined) =>
  ({ [messageId]: _, ...others }: Edits): Edits => {
    if (text !== undefined) return { ...others, [messageId]: text };
    return Object.keys(others).length > 0 ? others : NO_EDITS;
  };
