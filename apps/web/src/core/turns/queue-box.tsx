import type { ReactNode } from 'react';
import classes from './queue-box.module.css';

/** Frames a list of what waits for an agent. */
export function QueueBox({ label, children }: { label: string; children: ReactNode }) {
  return (
    <section aria-label={label} className={classes.box}>
      {children}
    </section>
  );
}
