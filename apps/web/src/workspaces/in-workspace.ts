import { createContext } from 'react';

/** The id of the workspace that this part of the page belongs to. */
export const InWorkspace = createContext<string | null>(null);
