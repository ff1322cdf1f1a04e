import { diskSentence, type Overview } from '#events';
import classes from './shell.module.css';

export function DiskBar({ disks }: { disks: Overview['lowDisks'] }) {
  return disks.map(({ host, space }) => (
    <output key={host} className={classes.offline}>
      {diskSentence(host, space)}
    </output>
  ));
}
