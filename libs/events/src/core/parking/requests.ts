import { z } from 'zod';
import { id } from '../../engine/fields.js';
import { nothing } from '../../engine/nothing.js';

export const parkingRequests = { ParkedDismissalRequested: z.strictObject({ parkedId: id }) };

export const parkingResults = {
  ParkedDismissalRequested: nothing,
};
