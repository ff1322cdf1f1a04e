import { Controller, Get, Injectable, type INestApplication } from '@nestjs/common';
import { z } from 'zod';
import { Endpoint } from '../http/endpoint.js';
import { asyncApi } from './asyncapi.js';
import { openApi } from './openapi.js';

/** Both documents are made when first asked for, so that start-up does not pay for them. */
@Injectable()
export class Reference {
  /** Nest cannot inject the application, whose routes OpenAPI describes. */
  app: INestApplication | undefined;
  private http: object | undefined;
  private events: object | undefined;

  get openApi() {
    return (this.http ??= this.app && openApi(this.app));
  }

  get asyncApi() {
    return (this.events ??= asyncApi());
  }
}

@Controller()
export class ReferenceController {
  constructor(private readonly reference: Reference) {}

  @Endpoint('read', 'Describes this API in OpenAPI 3.1', z.looseObject({}))
  @Get('openapi.json')
  openApi() {
    return this.reference.openApi;
  }

  @Endpoint('read', 'Describes the events in AsyncAPI 3.0', z.looseObject({}))
  @Get('asyncapi.json')
  asyncApi() {
    return this.reference.asyncApi;
  }
}
