import { Injectable } from '@nestjs/common';
import { changesPrompt } from '#domain';
import { shorten } from '#events';
import { messageOf } from '#platform';
import { ReviewMaterial } from '../../core/turns/cold-starts.js';
import { Changes } from './changes.js';

@Injectable()
export class ChangesForReview implements ReviewMaterial {
  constructor(private readonly changes: Changes) {}

  of(workspaceId: string): Promise<string> {
    return this.changes
      .read({ workspaceId })
      .then(
        changesPrompt,
        (error: unknown) => `The changes could not be read: ${shorten(messageOf(error), 1000)}`,
      );
  }
}
