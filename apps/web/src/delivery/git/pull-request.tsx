import { Anchor, Text } from '@mantine/core';
import {
  IconCircleCheck,
  IconCircleDashed,
  IconCircleMinus,
  IconCircleX,
  IconGitMerge,
  IconGitPullRequest,
  IconGitPullRequestClosed,
  IconGitPullRequestDraft,
} from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { PullRequestLink, WorkspaceView } from '#events';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { ArchiveButton } from './archive-button';
import classes from './git.module.css';
import { pullRequestQuery } from './queries';

const STATES = {
  open: { word: 'Open', tone: 'accent', icon: IconGitPullRequest },
  draft: { word: 'Draft', tone: 'quiet', icon: IconGitPullRequestDraft },
  merged: { word: 'Merged', tone: 'success', icon: IconGitMerge },
  closed: { word: 'Closed', tone: 'quiet', icon: IconGitPullRequestClosed },
} as const;

const CHECKS = {
  pending: { tone: 'warning', Glyph: IconCircleDashed },
  passed: { tone: 'success', Glyph: IconCircleCheck },
  failed: { tone: 'danger', Glyph: IconCircleX },
  skipped: { tone: 'quiet', Glyph: IconCircleMinus },
} as const;

export function PullRequest({ workspace, link }: { workspace: WorkspaceView; link: PullRequestLink }) {
  const { data, error } = useQuery(pullRequestQuery(workspace.id, link.url));
  const { word, tone, icon } = STATES[data?.state ?? 'open'];
  return (
    <section aria-label="Pull request">
      <Notice
        tone={tone}
        icon={icon}
        title={
          <>
            {data && `${word} · `}
            <Anchor inherit href={link.url} target="_blank" rel="noopener noreferrer">
              {link.program === 'glab' ? '!' : '#'}
              {link.number} {data?.title}
            </Anchor>
          </>
        }
        action={data?.state === 'merged' && <ArchiveButton workspace={workspace} />}
      >
        {data && data.checks.length > 0 && (
          <ul aria-label="Checks" className={classes.checks}>
            {data.checks.map(({ name, status }, index) => {
              const { tone: checkTone, Glyph } = CHECKS[status];
              return (
                <li key={index} data-tone={checkTone}>
                  <Glyph size={14} />
                  {name}{' '}
                  <Text component="span" inherit c="dimmed">
                    {status}
                  </Text>
                </li>
              );
            })}
          </ul>
        )}
        <InlineError error={error} />
      </Notice>
    </section>
  );
}
