import { Button, Center, EmptyState, Loader } from '@mantine/core';
import { IconAlertTriangle, IconMapOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { isGone } from '../api/request';
import classes from './controls.module.css';
import { Sentence } from './sentence';

export function Loading() {
  return (
    <Center h="100%" flex={1} p="lg" className={classes.late}>
      <Loader size="sm" color="gray" role="progressbar" aria-label="Loading" />
    </Center>
  );
}

export function Failure({ error, onRetry }: { error: Error | null; onRetry: () => void }) {
  if (isGone(error)) {
    return (
      <Center h="100%" flex={1} p="lg" role="alert">
        <EmptyState
          size="sm"
          icon={<IconMapOff />}
          title="This was deleted, or never existed"
          description={error?.message}
        />
      </Center>
    );
  }
  return (
    <Center h="100%" flex={1} p="lg" role="alert">
      <EmptyState
        size="sm"
        icon={<IconAlertTriangle />}
        title="This could not be loaded"
        description={<Sentence text={error?.message ?? 'Trying again…'} />}
      >
        <Button variant="default" onClick={onRetry}>
          Try again
        </Button>
      </EmptyState>
    </Center>
  );
}

export interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; isFetched: boolean; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** A read's loading and error states. Once there is data it stays, even if later reads fail. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.isFetched ? <Failure error={query.error} onRetry={query.refetch} /> : <Loading />;
}
