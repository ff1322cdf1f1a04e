import { problemOf } from '../../engine/api/request';
import { InlineError } from '../../engine/controls/inline-error';

/** Why an operation never began. One that began and failed is told by `LastOperation`. */
export function Refusal({ error }: { error: Error | null }) {
  return problemOf(error)?.operationId ? null : <InlineError error={error} />;
}
