import { Injectable } from '@nestjs/common';
import { noteDiskSpace } from '#domain';
import type { DiskSpace } from '#events';
import { freeBytesAt, FULL_DISK_BYTES, Installation, LOW_DISK_BYTES } from '#platform';
import { Host } from './host.js';

/** A warning ends only well above its limit, so a disk that hovers there warns once. */
const MARGIN = 1.25;

@Injectable()
export class DiskWatch {
  private noted: DiskSpace | undefined;

  constructor(
    private readonly host: Host,
    private readonly installation: Installation,
  ) {}

  async look(): Promise<void> {
    const freeBytes = freeBytesAt(this.installation.settings.home);
    const space = this.spaceWith(freeBytes);
    if (space === this.noted) return;
    await this.host.observe((state) => noteDiskSpace(state, { host: this.host.name, space, freeBytes }));
    this.noted = space;
  }

  private spaceWith(freeBytes: number): DiskSpace {
    const { noted = 'enough' } = this;
    if (freeBytes < FULL_DISK_BYTES * (noted === 'full' ? MARGIN : 1)) return 'full';
    return freeBytes < LOW_DISK_BYTES * (noted === 'enough' ? 1 : MARGIN) ? 'low' : 'enough';
  }
}
