import { EmptyState } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import { useRole } from '../access/caller';
import { PageBody, PageHeader } from '../shell/page';
import { Tokens } from './tokens';

export function SettingsPage() {
  const isOwner = useRole() === 'owner';
  return (
    <>
      <PageHeader title="Settings" />
      <PageBody>
        {isOwner ? (
          <Tokens />
        ) : (
          <EmptyState size="sm" icon={<IconLock />} title="Only the owner can see the settings" />
        )}
      </PageBody>
    </>
  );
}
