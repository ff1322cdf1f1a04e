import type { AvailableCommand } from '@agentclientprotocol/sdk';
import { shorten, type SlashCommand } from '#events';

/** As many as fit in an event. */
export const storedCommands = (commands: AvailableCommand[]): SlashCommand[] =>
  commands
    .filter(({ name }) => name.length <= 80)
    .slice(0, 250)
    .map(({ name, description, input }) => ({
      name,
      description: shorten(description, 160),
      hint: input ? shorten(input.hint, 60) : null,
    }));
