import { z } from 'zod';

export const referenceRoutes = {
  'GET /openapi.json': { answer: z.looseObject({}) },
  'GET /asyncapi.json': { answer: z.looseObject({}) },
};
