import type { Icon } from '@tabler/icons-react';
import type { Tone } from './tone';

/** How a status is shown: a colour never comes without a word and an icon. */
export interface Look {
  word: string;
  icon: Icon;
  tone: Tone;
}
