export * from './errors.js';
export * from './locate.js';
export * from './profile.js';
export * from './real-agents.js';
