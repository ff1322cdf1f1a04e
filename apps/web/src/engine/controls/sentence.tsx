import { Code } from '@mantine/core';

/** A sentence from the server, which puts commands between backticks. */
export function Sentence({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 ? (
      <Code key={index} fz="0.92em" lh={1} py={0} c="inherit" bg="var(--selected)">
        {part}
      </Code>
    ) : (
      part
    ),
  );
}
