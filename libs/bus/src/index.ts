export * from './backbone.js';
export * from './broker.js';
export * from './deciding-service.js';
export * from './event-hints.js';
export * from './queries.js';
export * from './requester.js';
export * from './request-desk.js';
