import { Body, Controller, Delete, Get, HttpCode, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { findResumeRun } from '#db';
import { resumeAll, resumeAnswer, type ResumeAll } from '#events';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller()
export class ResumeController extends FeatureController {
  @Post('sessions/:id/continue')
  @HttpCode(202)
  continue(@From() sender: Sender, @Id() sessionId: string) {
    return this.requests.send(sender, 'ContinueRequested', { sessionId });
  }

  @Post('sessions/resume-all')
  async resumeAll(
    @From() sender: Sender,
    @Body({ schema: resumeAll }) body: ResumeAll,
    @Res() reply: FastifyReply,
  ) {
    const answer = resumeAnswer.parse(await this.requests.send(sender, 'ResumeAllRequested', body));
    await reply.status(answer.runId === null ? 200 : 202).send(answer);
  }

  @Get('resume-runs/:id')
  get(@Id() runId: string) {
    return this.reads.find('resume_run_not_found', (snapshot) => findResumeRun(snapshot, runId));
  }

  @Delete('resume-runs/:id')
  async cancel(@From() sender: Sender, @Id() runId: string) {
    await this.requests.send(sender, 'ResumeCancellationRequested', { runId });
    return this.get(runId);
  }
}
