import { RequestMethod } from '@nestjs/common';
import { METHOD_METADATA, MODULE_METADATA, PATH_METADATA } from '@nestjs/common/constants.js';
import { expect, it } from 'vitest';
import { routeSchemas } from '#events';
import { GatewayModule } from './gateway.module.js';

function routesOf(controller) {
  const prefix = Reflect.getMetadata(PATH_METADATA, controller);
  return Object.getOwnPropertyNames(controller.prototype)
    .map((name) => controller.prototype[name])
    .filter((member) => Reflect.hasMetadata(METHOD_METADATA, member))
    .map((handler) => {
      const steps = `${prefix}/${Reflect.getMetadata(PATH_METADATA, handler)}`.split('/').filter(Boolean);
      return `${RequestMethod[Reflect.getMetadata(METHOD_METADATA, handler)]} /${steps.join('/')}`;
    });
}

it('serves each route that clients are typed for, and no other that answers in JSON', () => {
  const served = Reflect.getMetadata(MODULE_METADATA.CONTROLLERS, GatewayModule).flatMap(routesOf);
  const others = ['ALL /mcp', 'GET /metrics', 'GET /workspaces/:id/uploads/:uploadId'];
  expect(served.toSorted()).toEqual([...Object.keys(routeSchemas), ...others].toSorted());
});
