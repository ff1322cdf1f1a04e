import { expect } from 'vitest';
import type { StoredEvent } from '#events';
import { until } from '../../../support/until.js';
import type { Workspace } from '../../../support/workspace.js';

/** Waits until the workspace has this many events of a type. */
export const happened = ({ api, id }: Workspace, type: StoredEvent['type'], times = 1) =>
  until(async () =>
    expect((await api.events({ workspaceId: id, type })).length, type).toBeGreaterThanOrEqual(times),
  );
