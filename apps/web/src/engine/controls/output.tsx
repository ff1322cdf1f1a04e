import classes from './controls.module.css';

/** A program's text, in a box that scrolls. */
export function Output({ text }: { text: string }) {
  return (
    <pre tabIndex={0} className={classes.output}>
      {text}
    </pre>
  );
}
