import { receipt } from './engine/envelope.js';
import { eventsQuery } from './engine/log.js';
import { pageOf } from './engine/pages.js';
import { storedEvent } from './stored-event.js';
import { traceView } from './trace.js';

/** These answer with events of any type, so they stand above the layers. */
export const logRoutes = {
  'GET /trace/:what': { answer: traceView },
  'GET /events': { query: eventsQuery, answer: pageOf(storedEvent) },
  'GET /requests/:id': { answer: receipt },
};
