import { Body, Controller, Delete, Get, HttpCode, Patch, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { listTasks } from '#db';
import {
  newTask,
  pageOf,
  pageQuery,
  taskChange,
  taskClaim,
  taskList,
  taskView,
  type NewTask,
  type PageQuery,
  type TaskChange,
  type TaskClaim,
  type TaskList,
} from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id')
export class TasksController extends FeatureController {
  @Endpoint('read', 'Lists tasks in order', pageOf(taskView))
  @Get('tasks')
  list(@Id() workspaceId: string, @Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.find('workspace_not_found', (snapshot) => listTasks(snapshot, workspaceId, query));
  }

  @Endpoint('act', 'Adds a task', taskView)
  @Post('tasks')
  create(@From() sender: Sender, @Id() workspaceId: string, @Body({ schema: newTask }) task: NewTask) {
    return this.requests.send(sender, 'TaskRequested', { workspaceId, ...task });
  }

  @Endpoint('act', 'Adds the tasks of a checklist or plain lines', z.object({ added: z.int() }))
  @Post('task-list')
  createListed(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Body({ schema: taskList }) list: TaskList,
  ) {
    return this.requests.send(sender, 'TaskListRequested', { workspaceId, ...list });
  }

  @Endpoint('act', 'Changes a task', taskView)
  @Patch('tasks/:taskId')
  change(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Id('taskId') taskId: string,
    @Body({ schema: taskChange }) change: TaskChange,
  ) {
    return this.requests.send(sender, 'TaskChangeRequested', { workspaceId, taskId, ...change });
  }

  @Endpoint('act', 'Deletes a task', taskView)
  @Delete('tasks/:taskId')
  delete(@From() sender: Sender, @Id() workspaceId: string, @Id('taskId') taskId: string) {
    return this.requests.send(sender, 'TaskDeletionRequested', { workspaceId, taskId });
  }

  @Endpoint('act', 'Claims that a task is done', taskView)
  @Post('tasks/:taskId/done')
  @HttpCode(200)
  markDone(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Id('taskId') taskId: string,
    @Body({ schema: taskClaim }) claim: TaskClaim,
  ) {
    return this.requests.send(sender, 'TaskMarkedDone', { workspaceId, taskId, ...claim });
  }
}
