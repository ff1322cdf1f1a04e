import { Anchor, Text } from '@mantine/core';
import {
  IconAlertTriangle,
  IconCircleDashed,
  IconCircleX,
  IconClockExclamation,
  IconShieldCheck,
} from '@tabler/icons-react';
import { useState } from 'react';
import { proofDetails, proofHeadline, type Proof, type WorkspaceView } from '#events';
import type { Look } from '../../engine/theme/look';
import { CheckRun } from './check-run';
import classes from './checks.module.css';

export function proofLook(proof: Proof | null): Look {
  if (!proof) return { word: 'No proof', icon: IconCircleDashed, tone: 'quiet' };
  if (proof.stale) return { word: 'Out of date', icon: IconClockExclamation, tone: 'quiet' };
  if (!proof.passed) return { word: 'Failed', icon: IconCircleX, tone: 'danger' };
  return proof.clean
    ? { word: 'Proven', icon: IconShieldCheck, tone: 'success' }
    : { word: 'Not proven clean', icon: IconAlertTriangle, tone: 'warning' };
}

const failedChecks = ({ stale, checks }: Proof) =>
  checks.filter(({ passed }) => !passed && !stale).map(({ name }) => `“${name}” failed.`);

const unconfined = ({ passed, stale, sandboxed }: Proof) =>
  passed && !stale && !sandboxed ? ['An agent or a check ran outside the sandbox.'] : [];

/** The one place that says whether the workspace's files are checked. */
export function ProofSummary({ workspace: { id, proof, checks } }: { workspace: WorkspaceView }) {
  const [isOpen, setOpen] = useState(false);
  const { word, icon: Glyph, tone } = proofLook(proof);
  const absence =
    checks.length > 0 ? 'The checks have not run on these files.' : 'This workspace has no checks.';
  const details = proof ? [...failedChecks(proof), ...proofDetails(proof), ...unconfined(proof)] : [];
  // What passed on other files would only mislead. What failed on them still helps to fix these.
  const runId = proof && !(proof.stale && proof.passed) ? proof.checkRunId : null;

  return (
    <div role="group" aria-label="Proof" data-tone={tone} className={classes.proof}>
      <Glyph size={16} />
      <Text size="sm">
        <strong>{word}</strong> {proof ? proofHeadline(proof) : absence}{' '}
        {runId && (
          <Anchor
            component="button"
            type="button"
            size="xs"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {isOpen ? 'Hide' : 'Show'} the {proof?.stale ? 'earlier run' : 'run'}
          </Anchor>
        )}
      </Text>
      {details.length > 0 && (
        <ul tabIndex={0}>
          {details.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </ul>
      )}
      {runId && isOpen && (
        <div className={classes.run}>
          <CheckRun workspaceId={id} id={runId} />
        </div>
      )}
    </div>
  );
}
