const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
export const calendar = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
});

const today = () => new Date().toDateString();

/** The time to the second if it is today's, and otherwise with its date. */
export function Moment({ time }: { time: string }) {
  const then = new Date(time);
  const isToday = then.toDateString() === today();
  return (
    <time dateTime={time} title={then.toLocaleString()}>
      {(isToday ? clock : calendar).format(then)}
    </time>
  );
}
