import { Controller } from '@nestjs/common';
import { readTranscript } from '#db';
import type { TranscriptQuery } from '#events';
import { FeatureController } from '../handlers/feature-controller.js';
import { Id } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';

@Controller()
export class TranscriptController extends FeatureController {
  @Route('GET /sessions/:id/transcript', 'read', 'Gives the newest page of a transcript, oldest first')
  read(query: TranscriptQuery, @Id() id: string) {
    return this.reads.find('session_not_found', (snapshot) => readTranscript(snapshot, id, query));
  }
}
