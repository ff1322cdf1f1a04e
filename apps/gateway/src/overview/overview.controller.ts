import { Controller, Get } from '@nestjs/common';
import { readOverview } from '#db';
import { Reads } from '../http/reads.js';

@Controller('overview')
export class OverviewController {
  constructor(private readonly reads: Reads) {}

  @Get()
  get() {
    return this.reads.get(readOverview);
  }
}
