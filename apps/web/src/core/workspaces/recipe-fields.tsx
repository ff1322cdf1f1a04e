import { TagsInput, Textarea } from '@mantine/core';
import type { Recipe } from '#events';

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
        <TagsInput
          label="Copied files"
          description="Ignored files to bring along, such as .env."
          placeholder="Add a path"
          splitChars={[]}
          value={value.copyFiles}
          onChange={(copyFiles) => onChange({ copyFiles })}
        />
      )}
      <Textarea
        label="Setup command"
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
