export const parkingRefusals = {
  parked_not_found: [404, 'No parked request has this id.'],
} as const;
