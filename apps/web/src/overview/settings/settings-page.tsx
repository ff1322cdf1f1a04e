import { Text } from '@mantine/core';
import { useRole } from '../../engine/api/role';
import { Tokens } from '../../core/access/tokens';
import { NotificationSettings } from '../notifications/notification-settings';
import { PageBody, PageHeader } from '../page/page';
import { Appearance } from './appearance';
import { InEffect } from './in-effect';
import { Shortcuts } from './shortcuts';

export function SettingsPage() {
  const isOwner = useRole() === 'owner';
  return (
    <>
      <PageHeader title="Settings" />
      <PageBody>
        <Appearance />
        {isOwner && (
          <div id="notifications">
            <NotificationSettings />
          </div>
        )}
        {isOwner && (
          <div id="tokens">
            <Tokens />
          </div>
        )}
        <div id="shortcuts">
          <Shortcuts />
        </div>
        {isOwner ? (
          <InEffect />
        ) : (
          <Text size="xs" c="dimmed">
            Notifications, tokens and the settings in effect are for the owner.
          </Text>
        )}
      </PageBody>
    </>
  );
}
