import { Loader, Text, UnstyledButton } from '@mantine/core';
import { IconBulb, IconChevronRight, IconInfoCircle, type Icon } from '@tabler/icons-react';
import { lazy, memo, Suspense, type ReactNode } from 'react';
import type { ToolCall } from '#events';
import { Output } from '../../engine/controls/output';
import { Sentence } from '../../engine/controls/sentence';
import { Markdown } from '../../engine/markdown/markdown';
import { TOOL_KINDS } from '../tool-calls/kinds';
import { toolTitle } from '../tool-calls/title';
import { ToolDetails } from '../tool-calls/tool-details';
import type { ShownEntry } from './live-text';
import classes from './transcript.module.css';

const SentImages = lazy(async () => ({ default: (await import('../images/sent-images')).SentImages }));

const AgentImages = lazy(async () => ({ default: (await import('./agent-images')).AgentImages }));

const TOOL_STATUS: Record<ToolCall['status'], ReactNode> = {
  pending: (
    <Text component="span" size="xs">
      Pending
    </Text>
  ),
  in_progress: <Loader size={11} color="gray" role="progressbar" aria-label="Running" />,
  completed: null,
  failed: (
    <Text component="span" size="xs" c="var(--danger)">
      Failed
    </Text>
  ),
};

const DENIED = (
  <Text component="span" size="xs" flex="none">
    Denied by you
  </Text>
);

/** Draws a notice that a feature has a card for, and gives null for any other. */
export type CardFor = (notice: ShownEntry, fold: { open: boolean; onToggle: () => void }) => ReactNode;

interface Props {
  entry: ShownEntry;
  cardFor: CardFor;
  open: boolean;
  onToggle: (id: string) => void;
}

export const Entry = memo(function Entry({ entry, cardFor, open, onToggle }: Props) {
  const { id, role, text, tool, imageIds = [] } = entry;
  const fold = { open, onToggle: () => onToggle(id) };
  if (tool) {
    return (
      <Fold
        {...fold}
        icon={TOOL_KINDS[tool.kind].icon}
        title={toolTitle(tool.title)}
        status={tool.denied ? DENIED : TOOL_STATUS[tool.status]}
      >
        <ToolDetails action={tool} />
        {tool.output ? (
          <Output text={tool.output} />
        ) : (
          tool.diffs.length === 0 && <Text size="xs">No output.</Text>
        )}
      </Fold>
    );
  }
  switch (role) {
    case 'user':
      return (
        <>
          <Suspense>{imageIds.length > 0 && <SentImages ids={imageIds} />}</Suspense>
          <div tabIndex={0} className={classes.user}>
            {text}
          </div>
        </>
      );
    case 'thought':
      return (
        <Fold {...fold} icon={IconBulb} title="Thought">
          <Markdown text={text} />
        </Fold>
      );
    case 'notice':
      return (
        cardFor(entry, fold) ?? (
          <div className={classes.notice}>
            <IconInfoCircle size={14} />
            <span>
              <Sentence text={text} />
            </span>
          </div>
        )
      );
    default:
      return imageIds.length > 0 ? (
        <Suspense>
          <AgentImages ids={imageIds} />
        </Suspense>
      ) : (
        <Markdown text={text} />
      );
  }
});

interface FoldProps {
  icon: Icon;
  title: string;
  status?: ReactNode;
  open: boolean;
  onToggle: () => void;
  children: ReactNode;
}

function Fold({ icon: Glyph, title, status, open, onToggle, children }: FoldProps) {
  return (
    <>
      <UnstyledButton className={classes.fold} aria-expanded={open} onClick={onToggle}>
        <Glyph size={14} />
        <Text component="span" inherit truncate>
          {title}
        </Text>
        {status}
        <IconChevronRight size={12} className={classes.chevron} />
      </UnstyledButton>
      {open && <div className={classes.folded}>{children}</div>}
    </>
  );
}
