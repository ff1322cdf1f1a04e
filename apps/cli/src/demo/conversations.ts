import type { Scene } from './stage.js';

export const finishedConversation: Scene = async (stage) =>
  stage.chat(
    await stage.workspace('Onboarding notes', 'edits'),
    'Describe the checkout',
    'Read the project and leave a note on how the checkout adds up an order.',
  );

export const pendingApproval: Scene = async (stage) =>
  stage.chat(
    await stage.workspace('Gift cards', 'ask'),
    'Plan gift card payments',
    'Write down what the checkout needs before it can take gift cards.',
  );

const CUT_WORK = [
  ['Tax rounding', 'Trace the missing cent', 'Find out why tax on $9.99 is a cent short.'],
  ['Free shipping', 'Check the $50 threshold', 'Find out why an order of exactly $50 pays for shipping.'],
  ['Coupons', 'Look into negative totals', 'Find out how a large coupon makes a total negative.'],
  ['Price labels', 'Review price formatting', 'Find out why $12.50 is shown as $12.5.'],
] as const;

/** On reading "crash halfway", the demo agent's process really dies in the middle of its turn. */
export const interruptedSessions: Scene = async (stage) => {
  await Promise.all(
    CUT_WORK.map(async ([workspace, title, request]) =>
      stage.chat(
        await stage.workspace(workspace, 'edits'),
        title,
        `${request}\n\nFor the demo, crash halfway.`,
      ),
    ),
  );
};
