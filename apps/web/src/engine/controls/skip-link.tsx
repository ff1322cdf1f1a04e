import { Button } from '@mantine/core';
import classes from './controls.module.css';

function focusPage(): void {
  document.querySelector('main')?.focus();
}

/** The first stop of Tab, since the sidebar may hold hundreds. It is out of sight until it has the focus. */
export function SkipLink() {
  return (
    <Button className={classes.skip} onClick={focusPage}>
      Skip to the page
    </Button>
  );
}
