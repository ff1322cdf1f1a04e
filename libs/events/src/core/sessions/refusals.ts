export const sessionRefusals = {
  session_not_found: [404, 'No session has this id. Check it against the list of sessions.'],
  session_managed: [
    409,
    'A side chat, or a session that the auto-loop drives, is not continued. Send a message or an instruction.',
  ],
} as const;
