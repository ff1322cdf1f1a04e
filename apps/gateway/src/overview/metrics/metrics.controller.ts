import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { prometheusContentType } from 'prom-client';
import { z } from 'zod';
import { Endpoint } from '../../engine/endpoint.js';
import { Metrics } from './metrics.js';

@Controller('metrics')
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Endpoint('readInstall', 'Gives metrics in Prometheus’s text format', z.string())
  @Get()
  async scrape(@Res() reply: FastifyReply): Promise<void> {
    const text = await this.metrics.scrape();
    await reply.type(prometheusContentType).send(text);
  }
}
