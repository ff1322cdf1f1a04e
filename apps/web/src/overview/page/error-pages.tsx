import { Button, Center, EmptyState } from '@mantine/core';
import { IconMapOff } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { Failure } from '../../engine/controls/loaded';
import { asError } from '../../engine/api/as-error';
import { PageHeader } from './page';

export function NotFoundPage() {
  return (
    <>
      <PageHeader title="Not found" />
      <Center flex={1}>
        <EmptyState size="sm" icon={<IconMapOff />} title="There is no page at this address">
          <Button component={Link} to="/" variant="default">
            Go home
          </Button>
        </EmptyState>
      </Center>
    </>
  );
}

/** Reloading fixes the usual cause: a page's script that an upgrade or an outage took away. */
export function CrashPage({ error }: { error: unknown }) {
  return <Failure error={asError(error)} onRetry={() => location.reload()} />;
}
