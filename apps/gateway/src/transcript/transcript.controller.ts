import { Controller, Get, Query } from '@nestjs/common';
import { readTranscript } from '#db';
import { pageOf, transcriptEntry, transcriptQuery, type TranscriptQuery } from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { Id } from '../http/parameters.js';

@Controller('sessions/:id/transcript')
export class TranscriptController extends FeatureController {
  @Endpoint('read', 'Gives the newest page of a transcript, oldest first', pageOf(transcriptEntry))
  @Get()
  read(@Id() id: string, @Query({ schema: transcriptQuery }) query: TranscriptQuery) {
    return this.reads.find('session_not_found', (snapshot) => readTranscript(snapshot, id, query));
  }
}
