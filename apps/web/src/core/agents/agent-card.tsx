import { Badge, Button, Group, Text } from '@mantine/core';
import { IconCircleCheck, IconCircleDashed, IconHourglassHigh, IconServerOff } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { AgentView, Choice } from '#events';
import { useRole } from '../../engine/api/role';
import type { Look } from '../../engine/theme/look';
import { QuotaNotice } from '../quotas/quota-notice';
import { Advice } from './advice';
import { AgentProbe } from './agent-probe';
import classes from './agents.module.css';
import { agentLabel } from './use-agents';

function lookOf({ available, quotaUntil }: AgentView, online: boolean): Look {
  if (!online) return { word: 'Offline', icon: IconServerOff, tone: 'quiet' };
  if (!available) return { word: 'Not ready', icon: IconCircleDashed, tone: 'quiet' };
  if (quotaUntil) return { word: 'Usage limit', icon: IconHourglassHigh, tone: 'warning' };
  return { word: 'Ready', icon: IconCircleCheck, tone: 'success' };
}

export function AgentCard({ agent, online }: { agent: AgentView; online: boolean }) {
  const { word, icon: Glyph, tone } = lookOf(agent, online);
  const { available, remedy, login, models, efforts } = agent;
  return (
    <section aria-label={agent.name} className={classes.card}>
      <Group gap={8} wrap="nowrap">
        <Text size="sm" fw={550} truncate>
          {agentLabel(agent)}
        </Text>
        {agent.isDefault && (
          <Badge size="sm" variant="light" tt="none" fw={500} flex="none">
            Default
          </Badge>
        )}
        <output aria-label="Status" data-tone={tone} className={classes.status}>
          <Glyph size={14} />
          {word}
        </output>
      </Group>
      {(agent.quotaUntil ?? agent.quotaWarning) && <QuotaNotice quota={agent} />}
      <dl className={classes.facts}>
        {remedy && (
          <Fact name="Install">
            <Advice text={remedy} />
          </Fact>
        )}
        {login && (
          <Fact name="Sign in">
            <Advice text={login} />
          </Fact>
        )}
        <Choices name="Models" choices={models} />
        <Choices name="Efforts" choices={efforts} />
        {available && online && models.length + efforts.length === 0 && (
          <Fact name="Models">
            <ProbeOnRequest agent={agent} />
          </Fact>
        )}
      </dl>
    </section>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Choices({ name, choices }: { name: string; choices: Choice[] }) {
  if (choices.length === 0) return null;
  return (
    <Fact name={name}>
      <Text inherit lineClamp={4}>
        {choices.map((choice) => choice.name).join(' · ')}
      </Text>
    </Fact>
  );
}

/** A probe starts a process, so opening the page does not start one for every agent. */
function ProbeOnRequest({ agent }: { agent: AgentView }) {
  const [asked, setAsked] = useState(false);
  const isOwner = useRole() === 'owner';
  if (asked) return <AgentProbe host={agent.host} agentId={agent.id} />;
  return (
    <Group gap={8}>
      It names them when it first starts.
      {isOwner && (
        <Button variant="default" size="compact-xs" onClick={() => setAsked(true)}>
          Ask it now
        </Button>
      )}
    </Group>
  );
}
