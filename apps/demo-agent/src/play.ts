import type { PromptResponse } from '@agentclientprotocol/sdk/unstable';
import { takeAttempt } from './loops/loop-script.js';
import { stageIn } from './plans/approved-stage.js';
import { journal } from './process/journal.js';
import { parentsLastWords } from './side-chats/answer.js';
import { improvise } from './improvise.js';
import { perform } from './script/perform.js';
import { showFor } from './script/show.js';
import { scriptIn, type Step } from './script/steps.js';
import { kindOf } from './prompts/turn-kind.js';
import type { Turn } from './turns/turn.js';

const TOKENS = { inputTokens: 800, outputTokens: 200, totalTokens: 1000 };
const NOTHING_LEFT: Step = { do: 'say', text: 'Nothing was left to do.' };

const repeats = (prompt: string, request: string) => `\n${prompt}\n`.includes(`\n${request}\n`);

/** A step that was interrupted counts as played, so it hangs or crashes once. Only a question is put again. */
const isPlayedAgain = (step: Step) => step.do === 'ask' || step.do === 'edit';

function scriptFor(request: string, cwd: string, wasCut: boolean): Step[] | undefined {
  const kind = kindOf(request);
  const attempt = kind && takeAttempt(cwd, kind, wasCut);
  // A script inside a report is only being quoted.
  if (attempt || kind === 'report') return attempt;
  return scriptIn(stageIn(request)?.steps.join('\n') ?? request);
}

async function playUnprompted(turn: Turn, steps: Step[]): Promise<void> {
  for (const step of steps) await perform(turn, step);
}

async function playSteps(turn: Turn, prompt: string, context: string[]): Promise<void> {
  const { conversation } = turn;
  const { state, cwd } = conversation;
  const cut = state.unfinished && repeats(prompt, state.unfinished.request) ? state.unfinished : undefined;
  const { request, next } = cut ?? { request: prompt, next: 0 };
  const scripted = scriptFor(request, cwd, cut !== undefined);
  const improvised = scripted ? undefined : improvise(turn, request, context);
  if (improvised) return improvised;
  const steps = scripted ?? showFor(request, cwd);
  if (cut && next >= steps.length) await perform(turn, NOTHING_LEFT);

  for (const [index, step] of steps.entries()) {
    if (index < next || (step.when && step.when !== state.answer)) continue;
    if (step.do === 'background') {
      turn.afterwards.push(() => playUnprompted(turn, steps.slice(index)));
      break;
    }
    state.unfinished = { request, next: isPlayedAgain(step) ? index : index + 1 };
    conversation.save();
    journal({ event: 'step', do: step.do }, conversation);
    await perform(turn, step);
    turn.cancelled.throwIfAborted();
  }
  state.unfinished = undefined;
}

/** Answers one prompt. One that repeats an interrupted request, as Continue does, goes on where that stopped. */
export async function play(turn: Turn, prompt: string, context: string[]): Promise<PromptResponse> {
  const { conversation } = turn;
  const { state } = conversation;
  state.history.push({ sessionUpdate: 'user_message_chunk', content: { type: 'text', text: prompt } });
  state.parentsLastWords ??= parentsLastWords(context);
  try {
    await playSteps(turn, prompt, context);
  } catch (error) {
    if (turn.cancelled.aborted) return { stopReason: 'cancelled' };
    throw error;
  }
  await turn.spend(1);
  for (const work of turn.afterwards) setImmediate(() => void work());
  return { stopReason: 'end_turn', usage: TOKENS };
}
