import { createContext, use } from 'react';
import type { Role } from '#events';

/** What the token in use may do. */
export const CallerRole = createContext<Role>('viewer');

export const useRole = (): Role => use(CallerRole);
