import { Button, Switch } from '@mantine/core';
import { useState } from 'react';
import { List } from '../../engine/controls/list';
import { Setting } from '../../engine/controls/setting';
import { notify } from './notify';
import { askPermission, usePermission, type Permission } from './permission';
import { useNotificationLevel } from './preference';

const OBSTACLES: Partial<Record<Permission, string>> = {
  denied:
    'This browser blocks notifications from Reprise. Allow them in the site’s settings, beside the address.',
  insecure: 'Browsers notify only over HTTPS or from this machine. Open Reprise that way, or use a webhook.',
  unsupported: 'This browser cannot show notifications. A webhook can reach you instead.',
};
const UNANSWERED = 'The browser’s question went unanswered. Switch them on again, and choose Allow.';

export function NotificationSettings() {
  const [level, setLevel] = useNotificationLevel();
  const permission = usePermission();
  const [failure, setFailure] = useState<string>();
  const [isAsking, setAsking] = useState(false);
  const [wasSent, setSent] = useState(false);
  const obstacle = OBSTACLES[permission];
  const isOn = level !== 'none' && permission === 'granted';

  async function switchOn() {
    setAsking(true);
    const answer = await askPermission();
    setAsking(false);
    setFailure(answer === 'default' ? UNANSWERED : undefined);
    if (answer === 'granted') setLevel('needs');
  }

  function test() {
    const sample = {
      title: 'Reprise can reach you',
      message: 'This is how it will look.',
      path: '/settings',
    };
    const isShown = notify(sample, () => undefined);
    setSent(isShown);
    setFailure(isShown ? undefined : OBSTACLES.unsupported);
  }

  return (
    <List title="Notifications">
      <Setting
        name="When something needs you"
        meaning={
          isAsking
            ? 'The browser is asking for your permission.'
            : 'An approval, a question, a plan, an interruption or a blocked loop. A tab of Reprise must be open.'
        }
        problem={obstacle ?? failure}
      >
        <Switch
          aria-label="Notify when something needs you"
          checked={isOn}
          disabled={obstacle !== undefined}
          onChange={() => (isOn ? setLevel('none') : void switchOn())}
        />
      </Setting>
      {isOn && (
        <>
          <Setting name="When work completes" meaning="A loop or a plan has reached its end.">
            <Switch
              aria-label="Notify when work completes"
              checked={level === 'all'}
              onChange={() => setLevel(level === 'all' ? 'needs' : 'all')}
            />
          </Setting>
          <Setting
            name="Try it"
            meaning={
              wasSent
                ? 'Sent. If nothing appeared, your system is silencing this browser.'
                : 'Shows a sample now.'
            }
          >
            <Button variant="default" onClick={test}>
              Send a test
            </Button>
          </Setting>
        </>
      )}
    </List>
  );
}
