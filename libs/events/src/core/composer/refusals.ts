export const composerRefusals = {
  upload_not_found: [404, 'This workspace has no such upload. Upload the image again.'],
  images_not_accepted: [409, 'This agent takes no images. Send the text alone, or choose another agent.'],
} as const;
