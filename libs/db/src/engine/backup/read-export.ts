import { z } from 'zod';
import { anyStoredEvent, describeIssues, readStoredEvent, storableData } from '#events';
import { ExplainedError, messageOf } from '#platform';
import { header, linesAfter, receiptLine, recordOf, uploadLine, type Header } from './lines.js';

/** A row as JSON, the way that Postgres reads one. */
interface Entry {
  table: 'events' | 'receipts' | 'uploads';
  row: object;
}

export interface ExportLine extends Entry {
  number: number;
  counts: Header;
}

const eventLine = anyStoredEvent.strict();

function entryOf(record: object, ordinal: number, counts: Header): Entry {
  if (ordinal > linesAfter(counts)) throw new Error('The export should have ended before it.');
  if (ordinal > counts.events + counts.receipts) {
    const { base64, ...upload } = uploadLine.parse(record);
    return {
      table: 'uploads',
      row: { ...upload, bytes: `\\x${Buffer.from(base64, 'base64').toString('hex')}` },
    };
  }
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
export async function* readExport(lines: AsyncIterable<string>): AsyncGenerator<ExportLine> {
  let counts: Header | undefined;
  let [number, ordinal] = [0, 0];
  const fault = (reason: string) => new ExplainedError(`Line ${number}: ${reason}`);

  for await (const line of lines) {
    number++;
    const text = line.trim();
    if (text === '') continue;
    try {
      const record = storableData(recordOf(text));
      if (counts) yield { ...entryOf(record, ++ordinal, counts), number, counts };
      else if ('format' in record) counts = header.parse(record);
      else throw new Error('It is not the header of a Reprise export.');
    } catch (error) {
      throw fault(describeFault(error));
    }
  }
  number++;
  if (!counts) throw fault('The file is empty.');
  const missing = linesAfter(counts) - ordinal;
  if (missing > 0) throw fault(`The export is cut short here. Lines missing: ${missing}.`);
}
