import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ActivityView, Lane, Standing } from '#events';
import { FirstFew } from '../../engine/controls/first-few';
import { List, Row } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import classes from './activity.module.css';
import { activityQuery } from './queries';

const WORDS: Record<Standing, string> = {
  working: 'Working',
  waiting: 'Waiting for you',
  interrupted: 'Interrupted',
};
const STANDINGS = Object.keys(WORDS) as Standing[];
const TICK_HOURS = 4;

const clock = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });

function roughly(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 60) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** How far across the chart a time lies, in percent. */
const placeOf = ({ from, until }: ActivityView, time: string | Date) =>
  (100 * (new Date(time).getTime() - Date.parse(from))) / (Date.parse(until) - Date.parse(from));

/** Round hours of the reader's own clock, clear of both ends. */
function ticksOf(view: ActivityView): Date[] {
  const hours = Array.from({ length: 25 }, (_, index) => {
    const hour = new Date(Date.parse(view.from) + index * 3_600_000);
    hour.setMinutes(0);
    return hour;
  });
  return hours.filter(
    (hour) => hour.getHours() % TICK_HOURS === 0 && placeOf(view, hour) > 4 && placeOf(view, hour) < 86,
  );
}

export function Chart() {
  const query = useQuery(activityQuery);
  return (
    <List title="24 hours of activity" aside={<Legend />}>
      <Loaded query={query}>
        {(view) =>
          view.lanes.length > 0 ? (
            <Lanes view={view} />
          ) : (
            <Row>
              <Text size="sm" c="dimmed">
                No agent has worked in the last 24 hours.
              </Text>
            </Row>
          )
        }
      </Loaded>
    </List>
  );
}

function Legend() {
  return (
    <div className={classes.legend}>
      {STANDINGS.map((standing) => (
        <span key={standing}>
          <i className={classes.bar} data-standing={standing} />
          {WORDS[standing]}
        </span>
      ))}
    </div>
  );
}

function Lanes({ view }: { view: ActivityView }) {
  const ticks = ticksOf(view);
  return (
    <div className={classes.chart}>
      <div className={classes.axis} aria-hidden>
        <span className={classes.track}>
          {ticks.map((tick) => (
            <span key={tick.getTime()} style={{ left: `${placeOf(view, tick)}%` }}>
              {clock.format(tick)}
            </span>
          ))}
          <span>Now</span>
        </span>
        <span className={classes.figure}>Worked</span>
      </div>
      <FirstFew items={view.lanes} few={15} nouns="workspaces">
        {(lane) => <LaneRow key={lane.workspaceId} lane={lane} view={view} ticks={ticks} />}
      </FirstFew>
    </div>
  );
}

function LaneRow({ lane, view, ticks }: { lane: Lane; view: ActivityView; ticks: Date[] }) {
  const { workspaceId, name, seconds, bars } = lane;
  const inWords = STANDINGS.filter((standing) => seconds[standing] > 0)
    .map((standing) => `${WORDS[standing]}: ${roughly(seconds[standing])}.`)
    .join(' ');
  return (
    <Link
      to="/workspaces/$workspaceId"
      params={{ workspaceId }}
      search={{ panel: 'timeline' }}
      title={`${name}\n${inWords}`}
      className={classes.lane}
    >
      <span className={classes.laneName}>{name}</span>
      <span role="img" aria-label={inWords} className={classes.track}>
        {ticks.map((tick) => (
          <i key={tick.getTime()} className={classes.tick} style={{ left: `${placeOf(view, tick)}%` }} />
        ))}
        {bars.map(({ standing, from, until }) => (
          <i
            key={from}
            className={classes.bar}
            data-standing={standing}
            title={`${WORDS[standing]}, ${clock.format(new Date(from))} to ${clock.format(new Date(until))}`}
            style={{ left: `${placeOf(view, from)}%`, right: `${100 - placeOf(view, until)}%` }}
          />
        ))}
      </span>
      <span className={classes.figure} aria-hidden>
        {seconds.working > 0 && roughly(seconds.working)}
      </span>
    </Link>
  );
}
