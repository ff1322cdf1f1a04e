import { homedir } from 'node:os';
import { join } from 'node:path';
import { Option } from 'commander';
import { readSettings, type Settings } from '#platform';
import { refuseCopyOfRunningHome } from '../running/home-place.js';

export interface HomeOption {
  demo?: boolean;
}

export const demoOption = (): Option => new Option('--demo', 'act on the home that `up --demo` uses');

export function settingsFor({ demo }: HomeOption): Settings {
  const home = process.env.REPRISE_HOME || (demo ? join(homedir(), '.reprise-demo') : undefined);
  const settings = readSettings({ ...process.env, REPRISE_HOME: home });
  refuseCopyOfRunningHome(settings.home);
  return settings;
}
