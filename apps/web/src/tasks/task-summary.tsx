import { Text, UnstyledButton } from '@mantine/core';
import {
  IconCircle,
  IconCircleCheck,
  IconCircleHalf2,
  IconCircleX,
  IconProgressCheck,
  IconShieldCheck,
} from '@tabler/icons-react';
import type { TaskView } from '#events';
import type { Look } from '../sessions/statuses';
import classes from './tasks.module.css';

function lookOf({ status, evidence, failure }: TaskView): Look {
  if (evidence === 'checked') return { word: 'Checked by Reprise', icon: IconShieldCheck, tone: 'success' };
  if (status === 'done') return { word: 'Reported done', icon: IconCircleCheck, tone: 'quiet' };
  if (status === 'verifying') return { word: 'Being checked', icon: IconProgressCheck, tone: 'accent' };
  if (status === 'in_progress') return { word: 'In progress', icon: IconCircleHalf2, tone: 'accent' };
  if (failure) return { word: 'Claim failed', icon: IconCircleX, tone: 'danger' };
  return { word: 'To do', icon: IconCircle, tone: 'quiet' };
}

export function TaskSummary({
  task,
  open,
  onToggle,
}: {
  task: TaskView;
  open: boolean;
  onToggle: () => void;
}) {
  const { word, icon: Glyph, tone } = lookOf(task);
  return (
    <UnstyledButton aria-expanded={open} data-tone={tone} className={classes.summary} onClick={onToggle}>
      <Glyph size={15} />
      <Text component="span" size="sm" lineClamp={open ? undefined : 2}>
        {task.title}
      </Text>
      <span className={classes.facts}>
        <span>{word}</span>
        {task.isAcceptanceCriterion && ' · Criterion'}
        {task.role === 'finalization' && ' · Finalization'}
      </span>
    </UnstyledButton>
  );
}
