import { z } from 'zod';
import { id } from '../fields.js';

export const parkingRequests = { ParkedDismissalRequested: z.strictObject({ parkedId: id }) };
