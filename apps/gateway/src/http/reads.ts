import { Injectable } from '@nestjs/common';
import { ask, Broker, QueryFailed, type Query } from '#bus';
import { Database, Snapshot } from '#db';
import type { RefusalCode } from '#events';
import { Refused } from './problems.js';

@Injectable()
export class Reads {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
  ) {}

  async fromHost<Question, Answer>(query: Query<Question, Answer>, question: Question): Promise<Answer> {
    const answer = await ask(this.broker, query, question).catch((error: unknown) => {
      throw error instanceof QueryFailed ? new Refused('host_read_failed', error.message) : error;
    });
    if (answer === undefined) throw new Refused('host_offline');
    return answer;
  }

  get<Result>(read: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    return Snapshot.take(this.database, read);
  }

  async find<Result>(
    otherwise: RefusalCode,
    read: (snapshot: Snapshot) => Promise<Result | undefined>,
  ): Promise<Result> {
    const found = await this.get(read);
    if (found === undefined) throw new Refused(otherwise);
    return found;
  }
}
