import { Controller, Injectable, type INestApplication } from '@nestjs/common';
import { Route } from '../../engine/route.js';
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

  @Route('GET /openapi.json', 'read', 'Describes this API in OpenAPI 3.1')
  openApi() {
    return { ...this.reference.openApi };
  }

  @Route('GET /asyncapi.json', 'read', 'Describes the events in AsyncAPI 3.0')
  asyncApi() {
    return { ...this.reference.asyncApi };
  }
}
