import { z } from 'zod';
import { anyStoredEvent, describeIssues, readStoredEvent, storableData } from '#events';
import { ExplainedError, messageOf } from '#platform';
import type { Schema } from '../postgres/schema.js';
import { header, receiptLine, recordOf, type Header } from './lines.js';

type Entry = { table: 'events'; row: Schema['events'] } | { table: 'receipts'; row: Schema['receipts'] };

const eventLine = anyStoredEvent.strict();

function entryOf(record: object, ordinal: number, counts: Header): Entry {
  if (ordinal > counts.events + counts.receipts) throw new Error('The export should have ended before it.');
  if (ordinal > counts.events) return { table: 'receipts', row: receiptLine.parse(record) };
  const row = eventLine.parse(record);
  if (row.position !== ordinal) throw new Error(`It holds event ${row.position}, where ${ordinal} is due.`);
  readStoredEvent(row);
  return { table: 'events', row };
}

function describeFault(error: unknown): string {
  if (error instanceof SyntaxError) return 'It is not JSON, or it is cut short.';
  return error instanceof z.ZodError ? describeIssues(error.issues) : messageOf(error);
}

/** The entries of an export, each checked. A fault is named by its line. */
export async function* readExport(lines: AsyncIterable<string>): AsyncGenerator<Entry & { counts: Header }> {
  let counts: Header | undefined;
  let [number, ordinal] = [0, 0];
  const fault = (reason: string) => new ExplainedError(`Line ${number}: ${reason}`);

  for await (const line of lines) {
    number++;
    const text = line.trim();
    if (text === '') continue;
    try {
      const record = storableData(recordOf(text));
      if (counts) yield { ...entryOf(record, ++ordinal, counts), counts };
      else if ('format' in record) counts = header.parse(record);
      else throw new Error('It is not the header of a Reprise export.');
    } catch (error) {
      throw fault(describeFault(error));
    }
  }
  number++;
  if (!counts) throw fault('The file is empty.');
  const missing = counts.events + counts.receipts - ordinal;
  if (missing > 0) throw fault(`The export is cut short here. Lines missing: ${missing}.`);
}
