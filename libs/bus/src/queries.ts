import { setTimeout as sleep } from 'node:timers/promises';
import { errors, type Msg } from '@nats-io/transport-node';
import { z } from 'zod';
import {
  acceptedHooks,
  changedFilesQuery,
  changedFilesView,
  changesQuery,
  changesView,
  checkpointStorageView,
  fields,
  filesQuery,
  filesView,
  folderQuery,
  folderView,
  foundPlaces,
  gitStatusView,
  forgeQuery,
  forgeView,
  issueQuery,
  issuesQuery,
  issueSummary,
  issueView,
  pullRequestView,
  startingPoint,
  startingPointQuery,
  purgeLosses,
  Refused,
  serviceLog,
  serviceLogQuery,
  shorten,
  storedShape,
  subjects,
  workspaceMove,
  type Service,
} from '#events';
import { messageOf } from '#platform';
import type { Broker } from './broker.js';

/** A read that only one service or host can answer. */
export interface Query<Question, Answer> {
  subject: string;
  question: z.ZodType<Question>;
  answer: z.ZodType<Answer>;
  timeoutMs: number;
  /** How long to go on asking while nobody listens. */
  graceMs?: number;
}

/** A host that has lost its NATS node listens again within this, and is not offline. */
const RECONNECT_MS = 2000;

const ofHost =
  <Question, Answer>(
    name: string,
    question: z.ZodType<Question>,
    answer: z.ZodType<Answer>,
    timeoutMs = 25_000,
  ) =>
  (host: string): Query<Question, Answer> => ({
    subject: subjects.hostQuery(host, name),
    question,
    answer,
    timeoutMs,
    graceMs: RECONNECT_MS,
  });

const inWorkspace = z.object({ workspaceId: z.string() });

export const queries = {
  ready: (service: Service) => ({
    subject: subjects.health(service),
    question: z.null(),
    answer: z.literal(true),
    timeoutMs: 2000,
  }),
  /** Answers with the reason if the agent could not tell its options. */
  probe: ofHost('probe', z.string(), z.string().nullable(), 12_000),
  /** It suggests the last workspace's recipe, which met the limits of its day. */
  folder: ofHost('folder', folderQuery, storedShape(folderView)),
  /** It also fixes git's links to what it finds, which is safe to repeat. */
  places: ofHost('places', workspaceMove.extend(inWorkspace.shape), foundPlaces),
  changes: ofHost('changes', changesQuery, changesView),
  changedFiles: ofHost('changed-files', changedFilesQuery.extend(inWorkspace.shape), changedFilesView),
  files: ofHost('files', filesQuery.extend(inWorkspace.shape), filesView),
  gitStatus: ofHost('git-status', inWorkspace, gitStatusView),
  pullRequest: ofHost('pull-request', inWorkspace, pullRequestView),
  /** Has the host look at the forge now, and record what it sees. */
  pullRequestLook: ofHost('pull-request-look', inWorkspace, z.null()),
  forge: ofHost('forge', forgeQuery, forgeView),
  issues: ofHost('issues', issuesQuery, z.array(issueSummary)),
  issue: ofHost('issue', issueQuery, issueView),
  /** It fetches the branch, which is safe to repeat. */
  startingPoint: ofHost('starting-point', startingPointQuery, startingPoint),
  unsavedFiles: ofHost('unsaved-files', inWorkspace, purgeLosses),
  /** Has the host hold the proof against the files as they are now. Nobody waits long for it. */
  proofLook: (host: string) => ({ ...ofHost('proof-look', inWorkspace, z.null(), 10_000)(host), graceMs: 0 }),
  /** The end of what the running check has printed. */
  checkOutput: (host: string) => ({
    ...ofHost('check-output', inWorkspace, z.string(), 3000)(host),
    graceMs: 0,
  }),
  serviceLog: ofHost(
    'service-log',
    serviceLogQuery.extend({ ...inWorkspace.shape, name: fields.name }),
    serviceLog,
    3000,
  ),
  acceptHooks: ofHost('accept-hooks', inWorkspace, acceptedHooks),
  checkpointStorage: ofHost('checkpoint-storage', inWorkspace, checkpointStorageView),
  /** It changes nothing that the log tells of, and is safe to repeat. */
  checkpointMove: ofHost('checkpoint-move', inWorkspace, checkpointStorageView, 125_000),
};

const reply = z.union([z.object({ error: z.string(), code: z.string() }), z.object({ answer: z.unknown() })]);

export function serve<Question, Answer>(
  broker: Broker,
  query: Query<Question, Answer>,
  answer: (question: Question) => Answer | Promise<Answer>,
): void {
  broker.listen(
    query.subject,
    async (message) => {
      try {
        message.respond(JSON.stringify({ answer: await answer(query.question.parse(message.json())) }));
      } catch (error) {
        const code = error instanceof Refused ? error.code : 'host_read_failed';
        message.respond(JSON.stringify({ code, error: shorten(messageOf(error), 4000) }));
      }
    },
    'servers',
  );
}

async function reach(
  broker: Broker,
  { subject, timeoutMs, graceMs = 0 }: Query<unknown, unknown>,
  question: unknown,
): Promise<Msg | undefined> {
  const deadline = performance.now() + graceMs;
  while (await broker.isUpWithin(graceMs)) {
    try {
      return await broker.connection.request(subject, JSON.stringify(question), { timeout: timeoutMs });
    } catch (error) {
      if (!(error instanceof errors.RequestError || error instanceof errors.TimeoutError)) throw error;
    }
    if (performance.now() >= deadline) break;
    await sleep(100);
  }
  return undefined;
}

/** Undefined when nobody answers. It throws the refusal of one who cannot. */
export async function ask<Question, Answer>(
  broker: Broker,
  query: Query<Question, Answer>,
  question: Question,
): Promise<Answer | undefined> {
  const message = await reach(broker, query, question);
  if (!message) return undefined;
  const replied = reply.parse(message.json());
  if ('error' in replied) throw new Refused(replied.code, replied.error);
  return query.answer.parse(replied.answer);
}
