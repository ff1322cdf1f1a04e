// The last step of a CI job: tells Reprise that a task's checks passed on a commit.
// It exits 0 if Reprise accepts the claim, and 1 if it refuses or does not answer.
//
//   npm install nats@2
//   NATS_URL=nats://publisher:PASSWORD@HOST:PORT node mark-task-done.js BUILD_ID BRANCH TASK_KEY COMMIT
import { connect, createInbox } from 'nats';

const [buildId, branch, taskKey, commit] = process.argv.slice(2);
if (!process.env.NATS_URL || !commit) {
  console.error('Usage: NATS_URL=… node mark-task-done.js BUILD_ID BRANCH TASK_KEY COMMIT');
  process.exit(2);
}

// The client does not read credentials from a URL.
const { host, username, password } = new URL(process.env.NATS_URL);
const nats = await connect({ servers: host, user: username, pass: decodeURIComponent(password) });

const request = {
  specversion: '1.0',
  // A step that runs twice sends the same source and id, and gets the first receipt again.
  source: 'ci',
  id: buildId,
  type: 'TaskMarkedDone',
  replyto: createInbox(),
  data: {
    branch,
    taskKey,
    commit,
    verification: {
      method: 'CI',
      summary: `Build ${buildId} passed.`,
      checks: [{ name: 'build', status: 'passed' }],
    },
  },
};

try {
  const receipts = nats.subscribe(request.replyto, { max: 1, timeout: 30_000 });
  // JetStream answers once it has stored the request. The receipt says what Reprise decided.
  await nats.jetstream().publish('reprise.requests.loop.TaskMarkedDone', JSON.stringify(request));
  for await (const message of receipts) {
    const receipt = message.json();
    if (!receipt.ok) throw new Error(`${receipt.code}: ${receipt.detail}`);
    console.log(`Reprise accepted the claim at position ${receipt.position}.`);
  }
} catch (error) {
  console.error(`Reprise has not accepted the claim. ${error.message}`);
  process.exitCode = 1;
} finally {
  await nats.close();
}
