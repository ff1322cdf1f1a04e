import {
  IconAlertTriangle,
  IconCircleCheck,
  IconListCheck,
  IconMessage,
  IconMessageReport,
  type Icon,
} from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { NewsItem, WorkspaceNews } from '#events';
import { Age } from '../../engine/controls/age';
import { spend } from '../../engine/controls/amounts';
import { Sentence } from '../../engine/controls/sentence';
import type { Tone } from '../../engine/theme/tone';
import classes from './activity.module.css';
import { sentenceOf } from './sentences';

const ICONS: Record<Tone, Icon> = {
  success: IconCircleCheck,
  danger: IconAlertTriangle,
  warning: IconMessageReport,
  accent: IconListCheck,
  quiet: IconMessage,
};

export function WorkspaceNews({
  news: { workspaceId, name, items, usage, latestAt },
}: {
  news: WorkspaceNews;
}) {
  return (
    <div className={classes.account}>
      <div className={classes.accountHead}>
        <Link
          to="/workspaces/$workspaceId"
          params={{ workspaceId }}
          search={{ panel: 'timeline' }}
          className={classes.name}
        >
          {name}
        </Link>
        <span className={classes.figure}>{spend(usage)}</span>
        <Age time={latestAt} />
      </div>
      {items.length > 0 && (
        <ul>
          {items.map((item) => (
            <Item key={item.kind} item={item} workspaceId={workspaceId} />
          ))}
        </ul>
      )}
    </div>
  );
}

function Item({ item, workspaceId }: { item: NewsItem; workspaceId: string }) {
  const { before, link, after, tone, panel } = sentenceOf(item);
  const { sessionId, detail } = item;
  const Glyph = ICONS[tone];
  return (
    <li data-tone={tone}>
      <Glyph size={14} />
      <span>
        {before}
        {sessionId ? (
          <Link to="/sessions/$sessionId" params={{ sessionId }}>
            {link}
          </Link>
        ) : (
          <Link to="/workspaces/$workspaceId" params={{ workspaceId }} search={{ panel }}>
            {link}
          </Link>
        )}
        {after}{' '}
        {detail && (
          <span className={classes.detail}>
            <Sentence text={detail} />
          </span>
        )}
      </span>
    </li>
  );
}
