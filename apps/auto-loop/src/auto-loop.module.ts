import { Module } from '@nestjs/common';
import { LoopDriver } from './loops/loop-driver.js';
import { RequestsController } from './requests.controller.js';

@Module({ controllers: [RequestsController], providers: [LoopDriver] })
export class AutoLoopModule {}
