#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { ExplainedError, hasCode, VERSION } from '#platform';
import { addAgents } from './commands/agents.js';
import { addAnswer } from './commands/answer.js';
import { addApprove } from './commands/approve.js';
import { addArchive } from './commands/archive.js';
import { addAttach } from './commands/attach.js';
import { addCheck } from './commands/check.js';
import { addDiff } from './commands/diff.js';
import { addDoctor } from './commands/doctor.js';
import { addDown } from './commands/down.js';
import { addExport } from './commands/export.js';
import { addImport } from './commands/import.js';
import { addInit } from './commands/init.js';
import { addLand } from './commands/land.js';
import { addLog } from './commands/log.js';
import { addLs } from './commands/ls.js';
import { addOpen } from './commands/open.js';
import { addPr } from './commands/pr.js';
import { addReplay } from './commands/replay.js';
import { addRepublish } from './commands/republish.js';
import { addResumeAll } from './commands/resume-all.js';
import { addRun } from './commands/run.js';
import { addSend } from './commands/send.js';
import { addServices } from './commands/service.js';
import { addWorkspaceServices } from './commands/services.js';
import { addShell } from './commands/shell.js';
import { addShow } from './commands/show.js';
import { addStatus } from './commands/status.js';
import { addStop } from './commands/stop.js';
import { addSystemService } from './commands/system-service.js';
import { addToken } from './commands/token.js';
import { addUp } from './commands/up.js';
import { addWhy } from './commands/why.js';
import { plainText } from './terminal/terminal.js';
import { WrongUse } from './terminal/wrong-use.js';

const FAILURE = 1;
const WRONG_USE = 2;

// A closed terminal or pipe must not cut a shutdown short, nor a log on a full disk end Reprise.
for (const stream of [process.stdout, process.stderr])
  stream.on('error', (error) => {
    if (hasCode(error, 'ENOSPC', 'EDQUOT')) process.exitCode = FAILURE;
    else if (!hasCode(error, 'EPIPE', 'EIO')) throw error;
  });

const program = new Command('reprise')
  .description(
    'Keeps coding agents working until the job is done, through crashes, restarts and usage limits.',
  )
  .version(VERSION)
  .showHelpAfterError('Add --help for usage.')
  .exitOverride();

const groups = {
  'Start a job:': [addInit, addRun, addAttach],
  'See and steer the work:': [addLs, addShow, addSend, addApprove, addAnswer, addStop, addResumeAll],
  'Try the result:': [addDiff, addCheck, addWorkspaceServices, addShell, addLand, addPr, addArchive],
  'Run Reprise:': [addUp, addDown, addSystemService, addStatus, addOpen, addAgents, addDoctor, addToken],
  'Read and keep the log:': [addLog, addWhy, addReplay, addRepublish, addExport, addImport],
  'Run one part of Reprise:': [addServices],
};
for (const [heading, commands] of Object.entries(groups)) {
  program.commandsGroup(heading);
  for (const add of commands) add(program);
}
program.commandsGroup('Get help:').helpCommand(true);

/** The system's own errors, such as a folder that cannot be written, name their cause and path. */
const speaksForItself = (error: unknown): error is Error =>
  error instanceof ExplainedError || (error instanceof Error && 'syscall' in error);

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USE;
  } else {
    console.error(speaksForItself(error) ? plainText(error.message) : error);
    process.exitCode = error instanceof WrongUse ? WRONG_USE : FAILURE;
  }
}

/** A service that failed to start may have left a connection retrying. */
function exitOnceFlushed(): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}

void program.parseAsync().catch(fail).finally(exitOnceFlushed);
