import { problemOf } from '../api/request';
import { InlineError } from '../controls/inline-error';

/** Why an operation never began. One that began and failed is told by `LastOperation`. */
export function Refusal({ error }: { error: Error | null }) {
  return problemOf(error)?.operationId ? null : <InlineError error={error} />;
}
