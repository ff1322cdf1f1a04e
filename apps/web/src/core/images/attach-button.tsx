import { ActionIcon } from '@mantine/core';
import { IconPhoto } from '@tabler/icons-react';
import { useRef } from 'react';
import { IMAGE_TYPES } from '#events';
import { named } from '../../engine/controls/named';
import type { Images } from './use-images';

export function AttachButton({ images }: { images: Images }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <ActionIcon
        {...named('Attach images')}
        size={30}
        mt={4}
        c="dimmed"
        onClick={() => picker.current?.click()}
      >
        <IconPhoto size={16} />
      </ActionIcon>
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        accept={IMAGE_TYPES.join()}
        onChange={({ currentTarget }) => {
          images.attach(currentTarget.files ?? []);
          // Or picking the same file again would be no change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
