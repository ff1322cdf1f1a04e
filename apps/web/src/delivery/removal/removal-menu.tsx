import { ActionIcon, Menu } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import type { WorkspaceView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { named } from '../../engine/controls/named';
import { CHOICES } from './choices';
import type { Removal } from './use-removal';

export function RemovalMenu({ workspace, removal }: { workspace: WorkspaceView; removal: Removal }) {
  return (
    <Writes ownerOnly>
      <Menu position="bottom-end" width={160} shadow="md">
        <Menu.Target>
          <ActionIcon
            {...named(`Actions for ${workspace.name}`)}
            loading={removal.pendingFor(workspace) !== null}
          >
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {workspace.removalChoices.map((choice) => {
            const { label, icon: Glyph, effect } = CHOICES[choice];
            return (
              <Menu.Item
                key={choice}
                title={effect}
                c={choice === 'delete' ? 'var(--danger)' : undefined}
                leftSection={<Glyph size={14} />}
                onClick={() => removal.choose(workspace, choice)}
              >
                {label}
              </Menu.Item>
            );
          })}
        </Menu.Dropdown>
      </Menu>
    </Writes>
  );
}
