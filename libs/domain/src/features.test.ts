import { expect, it } from 'vitest';
import { requestSchemas } from '#events';
import { DECIDERS } from './features.js';

it('has a decider for every request but the one whose folder is looked at first', () => {
  expect(Object.keys(requestSchemas).filter((type) => !(type in DECIDERS))).toEqual(['WorkspaceRequested']);
});
