import { Link } from '@tanstack/react-router';
import type { StoredEvent } from '#events';
import { Moment } from '../../engine/controls/moment';
import classes from './log.module.css';

const GIST_LENGTH = 200;

export const workspaceIdOf = ({ data }: StoredEvent): string | undefined =>
  'workspaceId' in data ? data.workspaceId : undefined;

/** The plain values of an event's data, less its ids, and with git's hashes truncated. */
const gistOf = (data: object): string[] =>
  Object.entries(data).flatMap(([name, value]: [string, unknown]) => {
    if (name.endsWith('Id') || value === null || value === '' || Array.isArray(value)) return [];
    if (typeof value === 'object') return gistOf(value);
    const text = typeof value === 'string' ? value.slice(0, GIST_LENGTH) : JSON.stringify(value);
    return `${name}: ${text.replace(/^([\da-f]{7})[\da-f]{33,}$/, '$1')}`;
  });

export function EventRow({ event, names }: { event: StoredEvent; names: Map<string, string> }) {
  const { position, type, time, actor } = event;
  return (
    <Link to="/log/$position" params={{ position: String(position) }} search className={classes.event}>
      <span className={classes.position}>{position}</span>
      <span className={classes.type}>{type}</span>
      <span className={classes.gist}>
        {event.erased ? <i>Erased with its workspace</i> : gistOf(event.data).join(' · ')}
      </span>
      <span className={classes.fact}>{names.get(workspaceIdOf(event) ?? '')}</span>
      <span className={classes.fact}>{actor}</span>
      <Moment time={time} />
    </Link>
  );
}
