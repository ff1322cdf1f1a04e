import { Logger } from '@nestjs/common';
import { isRequestType, type OutcomeType, type StoredEvent } from '#events';
import { ACTIVITY } from '#platform';

const MILESTONES = new Set<string>([
  'RequestRejected',
  'RequestParked',
  'TurnStarted',
  'TurnEnded',
  'LoopBlocked',
  'LoopCompleted',
] satisfies OutcomeType[]);

const logger = new Logger(ACTIVITY);

/** A line for each request and milestone. Only envelopes are logged, since data holds users' text. */
export function logEvents(events: StoredEvent[]): void {
  for (const { type, position, correlationid, actor, subject } of events)
    if (isRequestType(type) || MILESTONES.has(type))
      logger.log(type, { position, correlationid, actor, subject });
}
