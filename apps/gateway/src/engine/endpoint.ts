import { applyDecorators, RequestMethod } from '@nestjs/common';
import { HTTP_CODE_METADATA, METHOD_METADATA } from '@nestjs/common/constants.js';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiExtension, ApiOperation, ApiResponse } from '@nestjs/swagger';
import { z } from 'zod';
import { RULES, type Rule } from './rules.js';

function statusOf(handler: object): number {
  const isPost = Reflect.getMetadata(METHOD_METADATA, handler) === RequestMethod.POST;
  return Number(Reflect.getMetadata(HTTP_CODE_METADATA, handler) ?? (isPost ? 201 : 200));
}

/**
 * Who may call a route, what it does and what it answers: for the guard and for OpenAPI alike.
 * It goes above the route's other decorators, whose status it reads. A JSON route uses `@Route`, which calls it.
 */
export const Endpoint =
  (rule: Rule, summary: string, answer: z.ZodType = z.object({})): MethodDecorator =>
  (target, name, descriptor) =>
    applyDecorators(
      RouteConfig({ rule }),
      ApiOperation({ summary, ...(rule === 'public' && { security: [] }) }),
      ApiExtension('x-roles', RULES[rule].length > 0 ? RULES[rule] : [rule]),
      ApiResponse({ status: statusOf(descriptor.value ?? {}), description: 'Done.', standardSchema: answer }),
    )(target, name, descriptor);
