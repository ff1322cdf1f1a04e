import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject, type RequestBodyObject } from '@nestjs/swagger';
import { z } from 'zod';
import { problem } from '#events';
import { VERSION } from '#platform';

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  description: 'A repeat with the same key gets the first answer.',
  schema: { type: 'string' },
} as const;

const isInPath = (parameter: object) => 'in' in parameter && parameter.in === 'path';

function jsonSchemaOf(shape: z.ZodType, io: 'input' | 'output') {
  const { $schema: _, ...schema } = z.toJSONSchema(shape, { io });
  return schema;
}

/** No body at all is read as an empty object, so one with no required field may be left out. */
function markIfOptional(body: RequestBodyObject): void {
  const schema = body.content['application/json']?.schema;
  if (schema && 'properties' in schema && !schema.required?.length) body.required = false;
}

/** The HTTP API, from the routes' own decorators and the schemas that they check with. */
export function openApi(app: INestApplication): OpenAPIObject {
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Reprise')
    .setVersion(VERSION)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: undefined })
    .addSecurityRequirements('bearer')
    .build();
  const document = SwaggerModule.createDocument(app, base, {
    standardSchemaConverter: (shape, { schemaType }) =>
      shape instanceof z.ZodType ? { schema: jsonSchemaOf(shape, schemaType) } : undefined,
  });

  const content = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };
  for (const { get, post, patch, delete: remove } of Object.values(document.paths)) {
    for (const operation of [get, post, patch, remove].filter((each) => each !== undefined)) {
      operation.responses.default = { description: 'A refusal, with its code.', content };
      if (operation.requestBody && 'content' in operation.requestBody) markIfOptional(operation.requestBody);
      // Generated clients take their arguments in this order.
      operation.parameters?.sort((a, b) => Number(isInPath(b)) - Number(isInPath(a)));
      if (operation !== get) operation.parameters?.push(IDEMPOTENCY_KEY);
    }
  }
  const schemas = Object.assign({ Problem: jsonSchemaOf(problem, 'output') }, document.components?.schemas);
  return { ...document, components: { ...document.components, schemas } };
}
