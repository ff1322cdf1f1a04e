// Approves a plan's next stage from a Nest client. In an application, `ClientsModule.register`
// takes the same options and injects the same `ClientProxy`.
//
//   npm install @nestjs/microservices@12 @nestjs/common@12 @nestjs/core@12 @nats-io/transport-node reflect-metadata rxjs
//   NATS_URL=nats://publisher:PASSWORD@HOST:PORT node approve-plan.js SESSION_ID GATE
import { createInbox } from '@nats-io/transport-node';
import { ClientProxyFactory, Transport } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';

const [sessionId, gate] = process.argv.slice(2);
if (!process.env.NATS_URL || !gate) {
  console.error('Usage: NATS_URL=… node approve-plan.js SESSION_ID GATE');
  process.exit(2);
}

const { host, username, password } = new URL(process.env.NATS_URL);
const client = ClientProxyFactory.create({
  transport: Transport.NATS,
  options: { servers: [host], user: username, pass: decodeURIComponent(password) },
});

const request = {
  specversion: '1.0',
  source: 'release-service',
  // A gate opens once, so it makes a good id: a second run gets the first receipt again.
  id: `approve-${gate}`,
  type: 'PlanActionRequested',
  replyto: createInbox(),
  data: { sessionId, action: 'go', gate },
};

try {
  // `emit` expects no answer, so the receipt is read from the connection beneath it.
  const nats = await client.connect();
  const receipts = nats.subscribe(request.replyto, { max: 1, timeout: 30_000 });
  await lastValueFrom(client.emit('reprise.requests.session.PlanActionRequested', request));
  for await (const message of receipts) {
    const receipt = message.json();
    if (!receipt.ok) throw new Error(`${receipt.code}: ${receipt.detail}`);
    console.log(`Reprise accepted the approval at position ${receipt.position}.`);
  }
} catch (error) {
  console.error(`Reprise has not accepted the approval. ${error.message}`);
  process.exitCode = 1;
} finally {
  await client.close();
}
