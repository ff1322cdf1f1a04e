import { Controller, HttpCode } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { findResumeRun } from '#db';
import type { ResumeAll } from '#events';
import { FeatureController } from '../../core/handlers/feature-controller.js';
import { From, Id, Reply, type Sender } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class ResumeController extends FeatureController {
  @Route('POST /sessions/:id/continue', 'act', 'Continues a session')
  @HttpCode(202)
  continue(@From() sender: Sender, @Id() sessionId: string) {
    return this.requests.send(sender, 'ContinueRequested', { sessionId });
  }

  @Route('POST /sessions/resume-all', 'owner', 'Resumes every interrupted session; 200 if there is none')
  @HttpCode(202)
  async resumeAll(body: ResumeAll, @From() sender: Sender, @Reply() reply: FastifyReply) {
    const answer = await this.requests.send(sender, 'ResumeAllRequested', body);
    if (answer.runId === null) void reply.status(200);
    return answer;
  }

  @Route('GET /resume-runs/:id', 'readInstall', 'Gives a resume run')
  get(@Id() runId: string) {
    return this.reads.find('resume_run_not_found', (snapshot) => findResumeRun(snapshot, runId));
  }

  @Route('DELETE /resume-runs/:id', 'owner', 'Cancels a resume run')
  async cancel(@From() sender: Sender, @Id() runId: string) {
    await this.requests.send(sender, 'ResumeCancellationRequested', { runId });
    return this.get(runId);
  }
}
