const MARKER = /\n<!-- reprise (\S+) -->\s*$/;

/** Neither forge shows it. By it Reprise knows its own reply, also one that it was killed while sending. */
export const withMarker = (text: string, taskId: string): string => `${text}\n\n<!-- reprise ${taskId} -->`;

/** The task that a reply is for. A quotation of a reply has no marker of its own. */
export const markerIn = (text: string): string | undefined => MARKER.exec(text)?.[1];

export const withoutMarker = (text: string): string => text.replace(MARKER, '').trim();
