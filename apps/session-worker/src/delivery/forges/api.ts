import { z } from 'zod';
import type { Kept } from '../../core/processes/capture.js';
import { graphqlErrorsIn, limitedUntil, lowUntil, readAnswer, reasonIn, type Answer } from './answer.js';
import { ForgeFailure } from './failure.js';
import type { Program } from './program.js';

const PAGE_SIZE = 100;
/** Ten thousand items. */
const MAX_PAGES = 100;
/** The headers, and far more of the end than is shown. */
const OF_A_LOG = { start: 16_000, end: 256_000 };
const LOG_PATIENCE = 5;
/** Newer versions of gh print no text with colours in it without this. Older ones lack it. */
const RAW_TEXT = '--allow-escape-sequences';

/** By host: until when, in epoch milliseconds, its rate limit is to be left alone. */
export type Pauses = Map<string, number>;

interface Request {
  method?: 'POST' | 'PUT';
  body?: object;
  flags?: string[];
  kept?: Kept;
  patience?: number;
}

export const connection = <Node extends z.ZodType>(node: Node) =>
  z.object({
    nodes: z.array(node),
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }).optional(),
  });

type Connection<Node> = { nodes: Node[]; pageInfo?: { hasNextPage: boolean; endCursor: string | null } };

/** All nodes of a GraphQL connection, from its first page on. */
export async function allNodes<Node>(
  first: Connection<Node>,
  next: (after: string) => Promise<Connection<Node>>,
) {
  const nodes = [...first.nodes];
  for (let page = first; page.pageInfo?.hasNextPage && page.pageInfo.endCursor; nodes.push(...page.nodes))
    page = await next(page.pageInfo.endCursor);
  return nodes;
}

/** One host's API, through `gh api` or `glab api`. Text goes in on standard input, and is never an argument. */
export class ForgeApi {
  constructor(
    private readonly program: Program,
    private readonly host: string,
    private readonly pauses: Pauses = new Map(),
  ) {}

  async get<Shape extends z.ZodType>(path: string, shape: Shape): Promise<z.output<Shape>> {
    return shape.parse(JSON.parse((await this.request(path)).body));
  }

  /** Every page of a list, unless it has enough before. */
  async list<Shape extends z.ZodType>(
    path: string,
    shape: Shape,
    isEnough: (items: z.output<Shape>[]) => boolean = () => false,
  ): Promise<z.output<Shape>[]> {
    const items: z.output<Shape>[] = [];
    for (let page = 1; page <= MAX_PAGES; page++) {
      const { headers, body } = await this.request(
        `${path}${path.includes('?') ? '&' : '?'}per_page=${PAGE_SIZE}&page=${page}`,
      );
      items.push(...z.array(shape).parse(JSON.parse(body)));
      if (!headers.get('link')?.includes('rel="next"') || isEnough(items)) return items;
    }
    throw new ForgeFailure(
      'refused',
      `${path} has more than ${MAX_PAGES * PAGE_SIZE} items, which is too many to read.`,
    );
  }

  async send(method: 'POST' | 'PUT', path: string, body: object): Promise<void> {
    await this.request(path, { method, body });
  }

  /** What is not found is null in the data. */
  async graphql<Shape extends z.ZodType>(
    query: string,
    variables: object,
    shape: Shape,
  ): Promise<z.output<Shape>> {
    const answer = await this.request('graphql', { method: 'POST', body: { query, variables } });
    if (graphqlErrorsIn(answer).some(({ type }) => type !== 'NOT_FOUND')) throw this.refusal(answer);
    return z
      .object({ data: z.unknown() })
      .transform(({ data }) => shape.parse(data))
      .parse(JSON.parse(answer.body));
  }

  /** However long the text is, only its end is held. */
  async endOf(path: string): Promise<string> {
    const { stdout: help } = await this.program.call('/', ['api', '--help']);
    const flags = help.includes(RAW_TEXT) ? [RAW_TEXT] : [];
    const { body } = await this.request(path, { flags, kept: OF_A_LOG, patience: LOG_PATIENCE });
    return body.slice(-OF_A_LOG.end);
  }

  private refusal(answer: Answer): ForgeFailure {
    return new ForgeFailure('refused', `${this.host} refused: ${reasonIn(answer)}`, {
      status: answer.status,
    });
  }

  private limit(until: number): ForgeFailure {
    const retryAt = new Date(until).toISOString();
    const detail = `The rate limit of ${this.host} is used up, or nearly. Nothing need be done but wait until ${retryAt}.`;
    return new ForgeFailure('rate_limited', detail, { retryAt });
  }

  private async request(path: string, { method, body, flags = [], ...call }: Request = {}): Promise<Answer> {
    const { program, host, pauses } = this;
    const pausedUntil = pauses.get(host) ?? 0;
    if (pausedUntil > Date.now()) throw this.limit(pausedUntil);
    const sending = method
      ? [`--method=${method}`, '--header=Content-Type: application/json', '--input=-']
      : [];
    // Outside any repository, so that no remote has a say in which host is asked.
    const ended = await program.call('/', ['api', '--include', ...sending, ...flags, '--', path], {
      ...call,
      input: body && JSON.stringify(body),
      env: { [program.dialect.hostVariable]: host },
    });
    const answer = readAnswer(ended.stdout);
    if (!answer) throw program.failure(ended);
    const limit = limitedUntil(answer, Date.now());
    pauses.set(host, Math.max(pauses.get(host) ?? 0, limit ?? lowUntil(answer, Date.now()) ?? 0));
    if (limit) throw this.limit(limit);
    if (answer.status === 401)
      throw new ForgeFailure(
        'signed_out',
        `The login to ${host} has expired, or was revoked. Run \`${program.name} auth login --hostname ${host}\` on the workspace’s host.`,
      );
    if (answer.status >= 500)
      throw new ForgeFailure(
        'unreachable',
        `${host} answered with status ${answer.status}. Check the forge’s status.`,
      );
    if (answer.status >= 300) throw this.refusal(answer);
    // The connection broke off in the middle of the body.
    if (ended.code !== 0 && graphqlErrorsIn(answer).length === 0) throw program.failure(ended);
    return answer;
  }
}
