import type { Scene } from './stage.js';

export const returnedReview: Scene = async (stage) => {
  const workspaceId = await stage.workspace('Release check', 'edits');
  await stage.chat(workspaceId, 'Prepare the release', 'Get the checkout ready for its first release.');
  await stage.review(workspaceId, { model: 'demo-large', effort: 'high' });
};
