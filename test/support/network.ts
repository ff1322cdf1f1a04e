import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';

/** A network namespace that lasts, with all that `forward` starts in it, until this process closes a pipe or dies. */
async function namespace() {
  const script = 'ip link set lo up && echo up && while read -r line; do $line & done; kill 0';
  // In a group of its own, which is what `kill 0` ends.
  const holder = execa('unshare', ['--net', 'sh', '-c', script], { detached: true, reject: false });
  onTestFinished(async () => {
    holder.stdin.end();
    await holder;
  });
  const ended = await Promise.race([once(holder.stdout, 'data').then(() => undefined), holder]);
  if (ended) throw new Error(ended.stderr || ended.shortMessage);
  const enter = ['nsenter', `--net=/proc/${holder.pid}/ns/net`];
  return {
    pid: holder.pid,
    enter,
    ip: (...commands: string[]) =>
      execa(enter[0], [enter[1], 'ip', '-batch', '-'], { input: commands.join('\n') }),
    forward: (port: number, to: string, options = '') =>
      holder.stdin.write(`socat TCP4-LISTEN:${port},fork,reuseaddr,nodelay,backlog=128${options} ${to}\n`),
  };
}

/** A Unix socket is the one way out of a namespace. This one leads to a port on loopback. */
async function relay(path: string, port: number): Promise<void> {
  const server = createServer((near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    near
      .on('error', () => far.destroy())
      .pipe(far.on('error', () => near.destroy()))
      .pipe(near);
  }).listen(path);
  await once(server, 'listening');
  onTestFinished(() => void server.close());
}

/**
 * Machines, each a network namespace with one cable to a hub, which is another. The hub serves these ports
 * of the real loopback. None has a route to anywhere else, and the real network is not touched.
 */
export async function privateNetwork(folder: string, names: string[], ports: number[]) {
  const hub = await namespace();
  for (const port of ports) {
    await relay(join(folder, `${port}`), port);
    hub.forward(port, `UNIX-CONNECT:${join(folder, `${port}`)}`);
  }
  const machines = [];
  for (const [index, name] of names.entries()) {
    const [own, hubAddress] = [await namespace(), `192.0.2.${4 * index + 1}`];
    await hub.ip(
      `link add ${name} type veth peer name cable netns ${own.pid}`,
      `address add ${hubAddress}/30 dev ${name}`,
      `link set ${name} up`,
    );
    await own.ip(`address add 192.0.2.${4 * index + 2}/30 dev cable`, 'link set cable up');
    machines.push({
      name,
      hubAddress,
      /** Put before a command, it runs that on this machine. */
      enter: own.enter,
      /** Serves one of the hub's ports on this machine's loopback too. */
      mirror: (port: number) => own.forward(port, `TCP4:${hubAddress}:${port},nodelay`, ',bind=127.0.0.1'),
      /** Packets vanish, and no connection is told. */
      unplug: () => hub.ip(`link set ${name} down`),
      plugIn: () => hub.ip(`link set ${name} up`),
    });
  }
  return machines;
}

export type Machine = Awaited<ReturnType<typeof privateNetwork>>[number];
