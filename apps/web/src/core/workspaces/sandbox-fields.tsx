import { Button, Stack, Switch, Text } from '@mantine/core';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import { useState } from 'react';
import { counted, type FolderView, type SandboxRules, type SandboxSetting } from '#events';
import { Sentence } from '../../engine/controls/sentence';
import { PathsInput } from './paths-input';
import { defaultSandbox, rulesIn, settingOf } from './sandbox';

/** Where a switch's label begins. */
const UNDER_LABEL = 50;

interface Props {
  value: SandboxSetting;
  /** Undefined until the host has answered. */
  host: FolderView['sandbox'] | undefined;
  /** Its rules come back when the sandbox is switched on. */
  earlier?: SandboxSetting;
  onChange: (sandbox: SandboxSetting) => void;
}

export function SandboxFields({ value, host, earlier, onChange }: Props) {
  const [beforeOff, setBeforeOff] = useState<SandboxSetting>();
  const isOn = value !== false;
  const problem = host?.problem;
  const effect = isOn
    ? 'Agents, setup and checks are confined. Most of your files and variables are hidden from them.'
    : 'Agents, setup and checks can reach all that you can.';
  return (
    <Stack gap={6}>
      <Switch
        label="Sandbox"
        description={effect}
        checked={isOn}
        disabled={Boolean(problem) && !isOn}
        onChange={() => {
          setBeforeOff(value);
          onChange(!isOn && (beforeOff || defaultSandbox(host, earlier)));
        }}
      />
      {problem && (
        <Text size="xs" pl={UNDER_LABEL} c="var(--warning)" style={{ overflowWrap: 'anywhere' }}>
          <Sentence text={problem} />
        </Text>
      )}
      {isOn && <Rules rules={rulesIn(value) ?? {}} onChange={(rules) => onChange(settingOf(rules))} />}
    </Stack>
  );
}

function summaryOf({ readable = [], writable = [], env = [], allowedDomains }: SandboxRules): string {
  const closed = allowedDomains?.length
    ? `only ${counted(allowedDomains.length, 'domain')}`
    : 'closed network';
  return [
    allowedDomains ? closed : 'open network',
    readable.length > 0 && `${readable.length} readable`,
    writable.length > 0 && `${writable.length} writable`,
    env.length > 0 && counted(env.length, 'variable'),
  ]
    .filter(Boolean)
    .join(', ');
}

function Rules({ rules, onChange }: { rules: SandboxRules; onChange: (rules: SandboxRules) => void }) {
  const [isOpen, setOpen] = useState(false);
  const { readable = [], writable = [], env = [], allowedDomains } = rules;
  const edit = (change: SandboxRules) => onChange({ ...rules, ...change });
  const Chevron = isOpen ? IconChevronDown : IconChevronRight;
  return (
    <>
      <Button
        variant="subtle"
        size="compact-xs"
        ml={UNDER_LABEL - 10}
        maw={`calc(100% - ${UNDER_LABEL - 10}px)`}
        style={{ alignSelf: 'flex-start' }}
        leftSection={<Chevron size={12} />}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        Rules: {summaryOf(rules)}
      </Button>
      {isOpen && (
        <Stack gap="sm">
          <PathsInput
            label="Readable paths"
            data-field="sandbox.readable"
            description="Absolute, from ~/, or from the workspace’s folder."
            value={readable}
            onChange={(paths) => edit({ readable: paths })}
          />
          <PathsInput
            label="Writable paths"
            data-field="sandbox.writable"
            description="Besides the workspace, /tmp and its caches."
            value={writable}
            onChange={(paths) => edit({ writable: paths })}
          />
          <PathsInput
            label="Variables"
            data-field="sandbox.env"
            description="Names of Reprise’s own environment variables to pass on."
            placeholder="Add a name"
            value={env}
            onChange={(names) => edit({ env: names })}
          />
          <Switch
            label="Only these domains"
            description={
              allowedDomains
                ? 'The network is closed, but for these, the agent’s provider and Reprise’s tools.'
                : 'The network is open.'
            }
            checked={allowedDomains !== undefined}
            onChange={() => edit({ allowedDomains: allowedDomains ? undefined : [] })}
          />
          {allowedDomains && (
            <PathsInput
              label="Domains"
              data-field="sandbox.allowedDomains"
              description="Such as registry.npmjs.org or *.example.com."
              placeholder="Add a domain"
              value={allowedDomains}
              onChange={(domains) => edit({ allowedDomains: domains })}
            />
          )}
        </Stack>
      )}
    </>
  );
}
