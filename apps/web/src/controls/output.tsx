import classes from './controls.module.css';

/** A program's text, in a box that scrolls. */
export function Output({ text }: { text: string }) {
  return <pre className={classes.output}>{text}</pre>;
}
