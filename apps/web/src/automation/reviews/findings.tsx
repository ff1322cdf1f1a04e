import { IconChevronRight } from '@tabler/icons-react';
import type { Verdict } from '#events';
import { Markdown } from '../../engine/markdown/markdown';
import classes from './reviews.module.css';

export function Findings({ findings }: Pick<Verdict, 'findings'>) {
  return (
    <ul aria-label="Findings" className={classes.findings}>
      {findings.map(({ title, severity, detail }, index) => (
        <li key={index}>
          <details>
            <summary>
              <IconChevronRight size={12} />
              <span className={classes.title}>{title}</span>
              <span className={classes.severity}>{severity}</span>
            </summary>
            <div className={classes.detail}>
              <Markdown text={detail || 'The reviewer gave no detail.'} />
            </div>
          </details>
        </li>
      ))}
    </ul>
  );
}
