import { Textarea } from '@mantine/core';

interface Props {
  label: string;
  placeholder: string;
  value: string;
  onChange: (prompt: string) => void;
}

export function PromptField({ onChange, ...field }: Props) {
  return (
    <Textarea
      {...field}
      data-field="prompt"
      size="xs"
      required
      withAsterisk={false}
      autosize
      minRows={2}
      maxRows={8}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
