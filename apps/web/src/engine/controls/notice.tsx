import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Tone } from '../theme/tone';
import classes from './controls.module.css';

interface Props {
  tone: Tone;
  icon: Icon;
  title: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, icon: Glyph, title, action, children }: Props) {
  return (
    <div className={classes.notice} data-tone={tone}>
      <div className={classes.noticeHead}>
        <Glyph size={16} className={classes.noticeIcon} />
        <div className={classes.noticeTitle}>{title}</div>
        {action}
      </div>
      {children}
    </div>
  );
}
