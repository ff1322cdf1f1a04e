import { Injectable } from '@nestjs/common';
import { Reads } from './reads.js';
import { Requests } from '../../engine/requests.js';

/** A feature's routes do two things: publish requests and read projections. */
@Injectable()
export class FeatureController {
  constructor(
    protected readonly requests: Requests,
    protected readonly reads: Reads,
  ) {}
}
