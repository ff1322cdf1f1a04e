export const SERVICE_NAMES = ['gateway', 'auto-loop', 'session-worker'] as const;

export type ServiceName = (typeof SERVICE_NAMES)[number];
