import { Center, EmptyState } from '@mantine/core';
import { useDidUpdate, useMediaQuery } from '@mantine/hooks';
import { IconFileDiff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { useMemo, useState } from 'react';
import type { WorkspaceView } from '#events';
import { isPutAway } from '../../core/workspaces/statuses';
import { WorkspaceNotices } from '../../core/workspaces/workspace-notices';
import { InlineError } from '../../engine/controls/inline-error';
import { Loaded } from '../../engine/controls/loaded';
import { useNarrow } from '../../engine/theme/use-narrow';
import { CommentTray } from '../comments/comment-tray';
import { commentsQuery } from '../comments/queries';
import { GitBar } from '../git/git-bar';
import { LastOperation } from '../git/last-operation';
import { useBranchSteps } from '../git/use-branch-steps';
import classes from './changes.module.css';
import { DiffList, type Target } from './diff-list';
import { FileTree } from './file-tree';
import { filesQuery, type Comparison } from './queries';
import { Toolbar } from './toolbar';
import { useFreshFiles } from './use-fresh-files';
import { BRANCH, useChangesView } from './use-view';
import { LandingNotice } from '../landing/landing-notice';
import { PullRequest } from '../pull-requests/pull-request';

function whyEmpty({ turnId, taskId, only }: Comparison, mergedInto: string | undefined): string {
  if (turnId) return 'This turn changed no file';
  if (taskId) return 'Its lane committed no change';
  if (only) return 'Everything is committed';
  return mergedInto ? `All changes are in ${mergedInto}` : 'No changes yet';
}

export function ChangesTab({ workspace }: { workspace: WorkspaceView }) {
  const { changes, comparison, file, split, show } = useChangesView(workspace.id);
  const files = useQuery(filesQuery(comparison));
  const { data: comments, error: commentsError } = useQuery(commentsQuery(workspace.id));
  const commentsByFile = useMemo(() => Map.groupBy(comments ?? [], ({ path }) => path), [comments]);
  const [target, setTarget] = useState<Target>({ path: file });
  const [reached, setReached] = useState<string>();
  const [wide, setWide] = useState(true);
  const [browsing, setBrowsing] = useState(false);
  const narrow = useNarrow();
  const navigate = useNavigate();
  const roomForBoth = useMediaQuery('(width >= 75em)');
  const steps = useBranchSteps(workspace.id);
  useFreshFiles(workspace);
  useDidUpdate(() => setTarget((current) => (current.path === file ? current : { path: file })), [file]);

  const open = (next: Target, within = changes) => {
    setTarget(next);
    setBrowsing(false);
    show({ file: next.path, ...(within !== changes && { changes: within }) });
  };
  const showAgentAtWork = () => (roomForBoth ? setWide(false) : void navigate({ to: '.', search: {} }));

  return (
    <div className={classes.tab} data-room={wide ? 'all' : 'most'}>
      <Toolbar
        workspace={workspace}
        files={files.data?.files}
        wide={wide}
        onWide={setWide}
        browsing={browsing}
        onBrowse={setBrowsing}
      />
      <div className={classes.body} data-browsing={browsing || undefined}>
        <Loaded query={files}>
          {({ files: changed, mergedInto }) =>
            changed.length === 0 ? (
              <Center flex={1} p="md">
                <EmptyState size="sm" icon={<IconFileDiff />} title={whyEmpty(comparison, mergedInto)} />
              </Center>
            ) : (
              <>
                <FileTree
                  files={changed}
                  comments={commentsByFile}
                  current={reached}
                  onOpen={(path) => open({ path })}
                />
                <DiffList
                  key={changes}
                  comparison={comparison}
                  files={changed}
                  comments={commentsByFile}
                  split={split && !narrow}
                  target={target}
                  onReach={setReached}
                />
              </>
            )
          }
        </Loaded>
      </div>
      <div className={classes.notices}>
        <InlineError error={commentsError ?? (files.data ? files.error : null)} />
        <LastOperation workspace={workspace} lastStep={steps.latest} onHandedOver={showAgentAtWork} />
        {wide && isPutAway(workspace) && <WorkspaceNotices workspace={workspace} />}
        {wide && workspace.landing && <LandingNotice workspace={workspace} landing={workspace.landing} />}
        {wide && workspace.pullRequest && <PullRequest workspace={workspace} />}
      </div>
      {comments && comments.length > 0 && (
        <CommentTray
          workspaceId={workspace.id}
          comments={comments}
          onShow={({ id, path, turnId }) => open({ path, commentId: id }, turnId ?? BRANCH)}
          onSent={showAgentAtWork}
        />
      )}
      <GitBar workspace={workspace} steps={steps} />
    </div>
  );
}
