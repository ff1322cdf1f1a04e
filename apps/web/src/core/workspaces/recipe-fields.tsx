import { Textarea } from '@mantine/core';
import type { Recipe } from '#events';
import { PathsInput } from './paths-input';

type Preparation = Pick<Recipe, 'copyFiles' | 'setup'>;

interface Props {
  value: Preparation;
  /** Only a worktree has files copied into it. */
  copies: boolean;
  onChange: (change: Partial<Preparation>) => void;
}

export function RecipeFields({ value, copies, onChange }: Props) {
  return (
    <>
      {copies && (
        <PathsInput
          label="Copied files"
          data-field="copyFiles"
          description="Ignored files to bring along, such as .env."
          value={value.copyFiles}
          onChange={(copyFiles) => onChange({ copyFiles })}
        />
      )}
      <Textarea
        label="Setup command"
        data-field="setup"
        description="Runs before the first turn."
        placeholder="None"
        autosize
        maxRows={6}
        spellCheck={false}
        value={value.setup ?? ''}
        onChange={({ currentTarget: { value: setup } }) => onChange({ setup: setup.trim() ? setup : null })}
      />
    </>
  );
}
