import { TagsInput } from '@mantine/core';
import { useState } from 'react';

const pathsIn = (text: string) =>
  text
    .split(/[,\n]/)
    .map((path) => path.trim())
    .filter(Boolean);

interface Props {
  label: string;
  'data-field': string;
  description: string;
  placeholder?: string;
  value: string[];
  onChange: (paths: string[]) => void;
}

/** Commas part the paths. What is still being typed is already in the value, so it needs no Enter. */
export function PathsInput({ value, onChange, ...texts }: Props) {
  const [typed, setTyped] = useState('');
  const listed = value.slice(0, value.length - pathsIn(typed).length);
  // A stored path may have a comma in its name.
  const settle = (tags: string[]) =>
    onChange([...new Set(tags.flatMap((tag) => (listed.includes(tag) ? tag : pathsIn(tag))))]);
  return (
    <TagsInput
      placeholder="Add a path"
      {...texts}
      spellCheck={false}
      autoCapitalize="none"
      splitChars={[',', '\n']}
      allowDuplicates
      value={listed}
      searchValue={typed}
      onSearchChange={setTyped}
      onInput={(event) => onChange([...listed, ...pathsIn(event.currentTarget.value)])}
      onChange={(tags) => {
        settle(tags);
        setTyped('');
      }}
    />
  );
}
