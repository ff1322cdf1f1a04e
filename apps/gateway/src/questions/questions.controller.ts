import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { listWithin } from '#db';
import { questionViewOf } from '#domain';
import {
  pageOf,
  pageQuery,
  questionAnswer,
  questionView,
  type PageQuery,
  type QuestionAnswer,
} from '#events';
import { Endpoint } from '../http/endpoint.js';
import { FeatureController } from '../http/feature-controller.js';
import { From, Id, type Sender } from '../http/parameters.js';

@Controller('workspaces/:id/questions')
export class QuestionsController extends FeatureController {
  @Endpoint('read', 'Lists agents’ questions', pageOf(questionView))
  @Get()
  list(@Id() workspaceId: string, @Query({ schema: pageQuery }) query: PageQuery) {
    return this.reads.find('workspace_not_found', (snapshot) =>
      listWithin(snapshot, 'questions', workspaceId, query, questionViewOf),
    );
  }

  @Endpoint('owner', 'Answers a question', questionView)
  @Post(':questionId/answer')
  @HttpCode(200)
  answer(
    @From() sender: Sender,
    @Id() workspaceId: string,
    @Id('questionId') questionId: string,
    @Body({ schema: questionAnswer }) answer: QuestionAnswer,
  ) {
    return this.requests.send(sender, 'QuestionAnswerRequested', { workspaceId, questionId, ...answer });
  }
}
