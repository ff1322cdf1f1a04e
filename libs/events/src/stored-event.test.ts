import { expect, it } from 'vitest';
import { readStoredEvent } from './stored-event.js';

const stored = (dataversion, data) => ({
  specversion: '1.0',
  id: 'e',
  source: 'reprise',
  position: 9,
  time: '2027-01-01T00:00:00.000Z',
  subject: 'w',
  actor: 'owner',
  causationid: null,
  causationposition: null,
  correlationid: 'e',
  type: 'WorkspaceRenamed',
  dataversion,
  data,
});

it('brings an old event through each upcaster after its version', () => {
  const upcasters = {
    WorkspaceRenamed: [
      ({ label, ...rest }) => ({ ...rest, title: label }),
      ({ title, ...rest }) => ({ ...rest, name: title }),
    ],
  };
  const today = { dataversion: 3, data: { workspaceId: 'w', name: 'New' } };
  expect(readStoredEvent(stored(1, { workspaceId: 'w', label: 'New' }), upcasters)).toMatchObject(today);
  expect(readStoredEvent(stored(2, { workspaceId: 'w', title: 'New' }), upcasters)).toMatchObject(today);
});

it('refuses an event that a newer release wrote', () => {
  expect(() => readStoredEvent(stored(2, {}))).toThrow(/Event 9 .* newer Reprise/);
});
