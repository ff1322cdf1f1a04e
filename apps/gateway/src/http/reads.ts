import { Injectable } from '@nestjs/common';
import { Database, Snapshot } from '#db';
import type { RefusalCode } from '#events';
import { Refused } from './problems.js';

@Injectable()
export class Reads {
  constructor(private readonly database: Database) {}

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
