import { Module } from '@nestjs/common';
import { Webhooks } from './alerts/webhooks.js';
import { LoopDriver } from './loops/loop-driver.js';
import { RequestsController } from './requests.controller.js';
import { ScheduleDriver } from './schedules/schedule-driver.js';

@Module({ controllers: [RequestsController], providers: [LoopDriver, ScheduleDriver, Webhooks] })
export class AutoLoopModule {}
