import { Body, Controller, Delete, Get, HttpCode, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { findResumeRun } from '#db';
import { resumeAll, resumeAnswer, resumeRunView, type ResumeAll } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller()
export class ResumeController extends FeatureController {
  @Endpoint('act', 'Continues a session', z.object({ turnId: z.string() }))
  @Post('sessions/:id/continue')
  @HttpCode(202)
  continue(@From() sender: Sender, @Id() sessionId: string) {
    return this.requests.send(sender, 'ContinueRequested', { sessionId });
  }

  @Endpoint('owner', 'Resumes every interrupted session; 200 if there is none', resumeAnswer)
  @Post('sessions/resume-all')
  @HttpCode(202)
  async resumeAll(
    @From() sender: Sender,
    @Body({ schema: resumeAll }) body: ResumeAll,
    @Res() reply: FastifyReply,
  ) {
    const answer = resumeAnswer.parse(await this.requests.send(sender, 'ResumeAllRequested', body));
    await reply.status(answer.runId === null ? 200 : 202).send(answer);
  }

  @Endpoint('readInstall', 'Gives a resume run', resumeRunView)
  @Get('resume-runs/:id')
  get(@Id() runId: string) {
    return this.reads.find('resume_run_not_found', (snapshot) => findResumeRun(snapshot, runId));
  }

  @Endpoint('owner', 'Cancels a resume run', resumeRunView)
  @Delete('resume-runs/:id')
  async cancel(@From() sender: Sender, @Id() runId: string) {
    await this.requests.send(sender, 'ResumeCancellationRequested', { runId });
    return this.get(runId);
  }
}
