import { Module } from '@nestjs/common';
import { Webhooks } from './overview/alerts/webhooks.js';
import { LoopDriver } from './automation/loops/loop-driver.js';
import { RequestsController } from './requests.controller.js';
import { ScheduleDriver } from './automation/schedules/schedule-driver.js';

@Module({ controllers: [RequestsController], providers: [LoopDriver, ScheduleDriver, Webhooks] })
export class AutoLoopModule {}
