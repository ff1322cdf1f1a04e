export const accessRefusals = {
  unauthorized: [401, 'Send a valid token, or run `reprise open` for a sign-in link.'],
  sign_in_link_spent: [401, 'This sign-in link is used or too old. Run `reprise open` for a new one.'],
  host_not_allowed: [403, 'This Host is not allowed. Add it to allowedHosts in config.json.'],
  origin_not_allowed: [403, 'Requests from other sites are refused. Open Reprise at its own address.'],
  owner_only: [403, 'This token may not do that. Ask the owner.'],
  token_name_taken: [409, 'A token already has this name. Revoke it, or choose another.'],
  token_not_found: [404, 'No token has this name. Check it against the list of tokens.'],
} as const;
