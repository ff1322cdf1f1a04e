import { randomUUID } from 'node:crypto';
import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { queries } from '#bus';
import { Database, readUploads, storeUploadWithin } from '#db';
import { commandsOf } from '#domain';
import { imageType, LIMITS, OWNER, Refused, type CommandsQuery, type FilesQuery } from '#events';
import { imageKindOf } from '#platform';
import { Endpoint } from '../../engine/endpoint.js';
import { Id } from '../../engine/parameters.js';
import { Route } from '../../engine/route.js';
import { Reads } from '../handlers/reads.js';

@Controller()
export class ComposerController {
  constructor(
    private readonly database: Database,
    private readonly reads: Reads,
  ) {}

  @Route('GET /workspaces/:id/files', 'read', 'Finds files by a part of their path')
  files({ q }: FilesQuery, @Id() workspaceId: string) {
    return this.reads.askWorkspaceHost(queries.files, { workspaceId, q });
  }

  @Route(
    'GET /workspaces/:id/commands',
    'read',
    'Lists the slash commands that an agent offered in its last turn here',
  )
  commands({ agent }: CommandsQuery, @Id() workspaceId: string) {
    return this.reads.ofWorkspace(workspaceId, (state) => ({
      items: commandsOf(state, { workspaceId, agent }),
    }));
  }

  @Route('POST /workspaces/:id/uploads', 'act', 'Stores an image of up to 5 MB, for a message’s imageIds')
  @ApiConsumes(...imageType.options)
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  async upload(@Id() workspaceId: string, @Req() { body, caller }: FastifyRequest) {
    const bytes = Buffer.isBuffer(body) ? body : Buffer.alloc(0);
    const type = imageKindOf(bytes)?.type;
    if (!type)
      throw new Refused(
        'invalid_request',
        'Its content is not a PNG, JPEG, GIF or WebP image. Send one of those.',
      );
    const quota = LIMITS.uploadBytes[caller?.actor === OWNER ? 'owner' : 'token'];
    const id = randomUUID();
    const result = await storeUploadWithin(this.database, { id, workspaceId, type, bytes }, quota);
    if (result === 'no_workspace') throw new Refused('workspace_not_found');
    if (result === 'over_quota')
      throw new Refused(
        'too_large',
        `This workspace’s images have reached ${quota / 2 ** 20} MB, the limit for this token. Use another workspace.`,
      );
    return { id };
  }

  @Endpoint('read', 'Gives an uploaded image', z.string())
  @Get('workspaces/:id/uploads/:uploadId')
  async image(
    @Id() workspaceId: string,
    @Id('uploadId') id: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const [upload] = await readUploads(this.database, workspaceId, [id]);
    if (!upload) throw new Refused('upload_not_found');
    await reply.type(upload.type).header('cache-control', 'no-store').send(upload.bytes);
  }
}
